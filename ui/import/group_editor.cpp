#include "ui/import/group_editor.h"

#include "engine/cohort/columns.h"
#include "ui/import/import_session.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <algorithm>
#include <map>

namespace cohortex {
namespace {

/// More are surely a wrong column, such as the ages.
constexpr std::size_t kMostNamedGroups = 12;

using GroupNames = std::map<std::string, std::string>;

GroupNames namesByLabel(const Recipe& recipe) {
    GroupNames names;
    for (const GroupName& naming : recipe.target.groupNames) {
        names[naming.value] = naming.name;
    }
    return names;
}

std::vector<std::string> labelsBeforeNaming(std::vector<std::string> groups, const GroupNames& names) {
    for (const auto& [label, name] : names) {
        std::erase(groups, name);
    }
    for (const auto& [label, name] : names) {
        groups.push_back(label);
    }
    std::ranges::sort(groups, naturalLess);
    groups.resize(std::min(groups.size(), kMostNamedGroups));
    return groups;
}

}  // namespace

GroupEditor::GroupEditor(ImportSession& session)
    : Card(tr("Groups")), session_(session), rows_(addForm()),
      positive_(choiceBox(tr("Patient group"), "import-positive")) {
    positive_->setToolTip(plainToolTip(tr("The group that a high score stands for, and that sensitivity is about.")));
    addForm()->addRow(positive_->accessibleName(), positive_);
    hide();
    connect(positive_, &QComboBox::activated, this,
            [this] { session_.choose("positive", {positive_->currentData().toString().toStdString()}); });
    connect(&session, &ImportSession::trialChanged, this, &GroupEditor::refresh);
}

void GroupEditor::refresh() {
    const CohortPtr& cohort = session_.trial().cohort;
    const GroupNames names = namesByLabel(session_.proposal().recipe);
    if (!cohort) {
        // It stays while the files are read again, and if a name is what made that fail.
        setVisible(isVisible() && (session_.task().running() || !names.empty()));
        return;
    }
    setVisible(cohort->groupCount() > 1 && cohort->recipe.target.kind == LabelKind::Groups &&
               !cohort->recipe.target.cut);
    if (const auto labels = labelsBeforeNaming(cohort->groups, names); labels != labels_) {
        labels_ = labels;
        rebuildRows();
    }
    positive_->clear();
    for (std::size_t row = 0; row < labels_.size(); ++row) {
        const bool named = names.contains(labels_[row]);
        const QString group = qText(named ? names.at(labels_[row]) : labels_[row]);
        if (!names_[row]->isModified()) {
            names_[row]->setText(named ? group : QString());
        }
        if (positive_->findText(group) < 0) {
            positive_->addItem(group, qText(labels_[row]));
        }
    }
    positive_->setCurrentText(qText(cohort->groups[cohort->positiveGroup]));
}

void GroupEditor::rebuildRows() {
    while (rows_->rowCount() > 0) {
        rows_->removeRow(0);
    }
    names_.clear();
    for (const std::string& label : labels_) {
        auto* name = new QLineEdit;
        name->setObjectName(QString("importGroupName%1").arg(names_.size()));
        name->setAccessibleName(tr("Name of group %1").arg(qText(label)));
        name->setPlaceholderText(tr("A name, if you like"));
        name->setToolTip(plainToolTip(tr("Groups that are given the same name become one.")));
        connect(name, &QLineEdit::editingFinished, &session_, [this, name] {
            if (name->isModified()) {
                name->setModified(false);
                sendNames();
            }
        });
        QLabel* caption =
            plainLabel(fontMetrics().elidedText(qText(label), Qt::ElideMiddle, fontMetrics().height() * 11) + " =");
        caption->setWordWrap(false);
        rows_->addRow(caption, name);
        names_.push_back(name);
    }
}

void GroupEditor::sendNames() {
    std::vector<std::string> namings;
    for (std::size_t row = 0; row < labels_.size(); ++row) {
        if (const QString name = names_[row]->text().trimmed(); !name.isEmpty()) {
            namings.push_back(fmt::format("{}={}", labels_[row], name.toStdString()));
        }
    }
    session_.choose("group-name", namings);
}

}  // namespace cohortex
