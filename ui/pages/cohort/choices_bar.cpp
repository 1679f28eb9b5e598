#include "ui/pages/cohort/choices_bar.h"

#include "ui/pages/cohort/filter_dialog.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace cohortex {

ChoicesBar::ChoicesBar(CohortEditor& editor)
    : editor_(editor), label_(choiceBox(tr("Groups from"), "labelColumn")),
      positive_(choiceBox(tr("Group to detect"), "positiveGroup")), filters_(new QHBoxLayout),
      addFilter_(plainButton(tr("Add a filter…"), "addFilter")),
      everyone_(plainButton(tr("Include everyone"), "includeEveryone")) {
    label_->setToolTip(tr("The column of the subject table that holds the diagnosis or class"));
    label_->setMinimumContentsLength(14);
    positive_->setToolTip(tr("The group that a high score and the sensitivity refer to, usually the patients"));
    addFilter_->setToolTip(tr("Keep only some subjects, such as one site or a range of ages"));
    QPushButton* next = primaryButton(tr("Next: Train"), "goToTrain");

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    for (QComboBox* box : {label_, positive_}) {
        row->addWidget(new QLabel(box->accessibleName()));
        row->addWidget(box);
        row->addSpacing(10);
    }
    row->addWidget(addFilter_);
    row->addLayout(filters_);
    row->addWidget(everyone_);
    row->addStretch(1);
    row->addWidget(next);

    connect(label_, &QComboBox::textActivated, this, [this](const QString& column) {
        editor_.change([&](Choices& choices) {
            if (editor_.workspace().cohort()->labelColumn != column.toStdString()) {
                const Cohort& imported = *editor_.workspace().work().imported;
                const Texts covariates = choices.target.covariates;
                choices.target = imported.labelColumn == column.toStdString()
                                     ? imported.recipe.target
                                     : TargetChoice{.labelColumn = column.toStdString()};
                choices.target.covariates = covariates;
            }
        });
    });
    connect(positive_, &QComboBox::textActivated, this, [this](const QString& group) {
        editor_.change([&](Choices& choices) { choices.target.positive = group.toStdString(); });
    });
    connect(addFilter_, &QPushButton::clicked, this, &ChoicesBar::askForFilter);
    connect(everyone_, &QPushButton::clicked, this,
            [this] { editor_.change([](Choices& choices) { choices.selection = {}; }); });
    connect(next, &QPushButton::clicked, this, [this] { emit editor_.workspace().pageRequested("train"); });
    connect(&editor, &CohortEditor::choicesChanged, this, &ChoicesBar::showChoices, Qt::QueuedConnection);
}

void ChoicesBar::askForFilter() {
    auto* dialog = new FilterDialog(editor_.workspace().work().subset.grouped, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        editor_.change([&](Choices& choices) { choices.selection.where.push_back(*dialog->condition()); });
    });
    connect(&editor_.workspace(), &Workspace::opened, dialog, &QDialog::reject);
    dialog->open();
}

void ChoicesBar::showChoices() {
    const Work& work = editor_.workspace().work();
    if (!work.subset.grouped) {
        return;
    }
    const Choices choices = editor_.choices();
    const QString label =
        qText(choices.target.takesLabels() ? choices.target.labelColumn : work.subset.grouped->labelColumn);
    QStringList columns{label, qText(work.imported->labelColumn)};
    std::ranges::transform(work.imported->columns, std::back_inserter(columns), qText);
    columns.removeDuplicates();
    columns.removeAll(QString());
    label_->clear();
    label_->addItems(columns);
    label_->setCurrentIndex(columns.indexOf(label));

    const Cohort& analysed = *editor_.workspace().cohort();
    positive_->clear();
    for (const std::string& group : analysed.groups) {
        positive_->addItem(qText(group));
    }
    positive_->setCurrentIndex(analysed.positiveGroup);
    addFilter_->setEnabled(!analysed.columns.empty());
    showFilters(choices.selection);
}

void ChoicesBar::showFilters(const Selection& selection) {
    while (const std::unique_ptr<QLayoutItem> item{filters_->takeAt(0)}) {
        delete item->widget();
    }
    for (const Condition& condition : selection.where) {
        QString text = fontMetrics().elidedText(qText(condition.text()), Qt::ElideRight, 170);
        QPushButton* chip = plainButton(QStringLiteral("× ") + text.replace('&', "&&"), "removeFilter");
        chip->setProperty("kind", "chip");
        chip->setMinimumWidth(40);
        chip->setAccessibleName(tr("Remove the filter %1").arg(qText(condition.text())));
        chip->setToolTip(plainToolTip(chip->accessibleName()));
        filters_->addWidget(chip);
        connect(chip, &QPushButton::clicked, this, [this, condition] {
            editor_.change([&](Choices& choices) { std::erase(choices.selection.where, condition); });
        });
    }
    everyone_->setVisible(selection != Selection());
}

}  // namespace cohortex
