#include "ui/import/path_pointer.h"

#include "engine/import/files/path_pattern.h"
#include "ui/import/import_session.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

#include <array>

namespace cohortex {
namespace {

struct RoleItem {
    FieldRole role;
    bool partOfPerson;
    const char* title;
};

constexpr std::array kRoleItems{RoleItem{FieldRole::Unexplained, false, "Choose…"},
                                RoleItem{FieldRole::Person, false, "Person"},
                                RoleItem{FieldRole::Visit, false, "Visit"},
                                RoleItem{FieldRole::Run, false, "Run"},
                                RoleItem{FieldRole::Measure, false, "Measure"},
                                RoleItem{FieldRole::Group, false, "Group"},
                                RoleItem{FieldRole::Group, true, "Group and person"},
                                RoleItem{FieldRole::Site, false, "Site"},
                                RoleItem{FieldRole::Site, true, "Site and person"},
                                RoleItem{FieldRole::Column, false, "Another column"},
                                RoleItem{FieldRole::Column, true, "Column and person"},
                                RoleItem{FieldRole::Ignored, false, "Ignore"}};

/// The first scan, and others in which the fields differ from it.
std::vector<int> exampleScans(const PathFields& fields) {
    constexpr std::size_t kMostExamples = 5;
    std::vector<int> scans = {0};
    for (const PathField& field : fields) {
        const auto shown = [&](int scan) { return field.values[scan] != field.values.front(); };
        const std::vector<int> others = indicesWhere(std::ssize(field.values), shown);
        if (!others.empty() && std::ranges::none_of(scans, shown) && scans.size() < kMostExamples) {
            scans.push_back(others.front());
        }
    }
    return scans;
}

}  // namespace

PathPointer::PathPointer(ImportSession& session)
    : session_(session), paths_(new QScrollArea), counts_(plainLabel({}, TextStyle::Body, "importCounts")) {
    setObjectName("importPointer");
    paths_->setFrameShape(QFrame::NoFrame);
    paths_->setWidgetResizable(true);
    paths_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    paths_->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(paths_);
    column->addWidget(counts_);
    connect(&session, &ImportSession::proposalChanged, this, &PathPointer::showProposal);
}

void PathPointer::showProposal() {
    const ImportProposal& proposal = session_.proposal();
    counts_->setText(qText(proposal.counts));
    const std::size_t patterns = proposal.recipe.source.patterns.size();
    // A choice that leads to an error must stay in view, to be taken back.
    if (proposal.fields.empty() && patterns == 1) {
        return;
    }
    fields_ = patterns > 1 ? PathFields() : proposal.fields;
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(2);
    const std::vector<int> scans = exampleScans(fields_);
    for (int field = 0, boxes = 0; field < std::ssize(fields_); ++field) {
        const PathField& part = fields_[field];
        const bool fixed = part.role == FieldRole::Fixed;
        if (!fixed) {
            QWidget* box = makeRoleBox(field);
            box->setObjectName(QString("importField%1").arg(boxes++));
            grid->addWidget(box, 0, field);
        }
        for (int row = 1; const int scan : scans) {
            const std::string& value = part.values[scan];
            QLabel* text = plainLabel(qText(value.empty() ? value : part.before + value),
                                      fixed ? TextStyle::Muted : TextStyle::Body);
            text->setWordWrap(false);
            grid->addWidget(text, row++, field, Qt::AlignCenter);
        }
    }
    grid->setColumnStretch(static_cast<int>(fields_.size()), 1);
    paths_->setWidget(table);
    paths_->setFixedHeight(table->sizeHint().height() + paths_->horizontalScrollBar()->sizeHint().height());
    paths_->setVisible(!fields_.empty());
}

QWidget* PathPointer::makeRoleBox(int field) {
    const PathField& part = fields_[field];
    auto* box = new QComboBox;
    box->setAccessibleName(tr("What '%1' stands for").arg(qText(std::ranges::max(part.values))));
    for (const RoleItem& item : kRoleItems) {
        box->addItem(item.title);
        if (item.role == part.role && item.partOfPerson == part.partOfPerson) {
            box->setCurrentIndex(box->count() - 1);
        }
    }
    connect(box, &QComboBox::activated, this, [this, field](int item) {
        PathField& chosen = fields_[field];
        chosen.role = kRoleItems.at(item).role;
        chosen.partOfPerson = kRoleItems.at(item).partOfPerson;
        if (chosen.column.empty() || chosen.column == "group" || chosen.column == "site") {
            chosen.column = fmt::format("part{}", field + 1);
        }
        session_.choose("pattern", {patternText(fields_)});
    });
    return box;
}

}  // namespace cohortex
