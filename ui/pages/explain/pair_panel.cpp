#include "ui/pages/explain/pair_panel.h"

#include "engine/store/tables/explanation_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <algorithm>

namespace cohortex {

PairPanel::PairPanel(Workspace& workspace)
    : workspace_(workspace), task_(*this, workspace.jobs(), tr("Comparing two people")),
      people_{new SearchBox(tr("First person"), "firstPerson"), new SearchBox(tr("Second person"), "secondPerson")},
      summary_(plainLabel({}, TextStyle::Body, "pairSummary")),
      table_(new TextTable(tr("Where the two are alike"), "pairTable", {0})) {

    auto* grid = new QGridLayout(this);
    grid->addWidget(people_[0], 0, 0);
    grid->addWidget(people_[1], 0, 1);
    grid->addWidget(summary_, 1, 0, 1, 2);
    grid->addWidget(withSearch(table_), 2, 0, 1, 2);

    for (QComboBox* box : people_) {
        connect(box, &QComboBox::activated, this, [this](int subject) {
            compare();
            workspace_.selectSubject(explanation_->cohort->subjects[subject].id);
        });
    }
    connect(&workspace, &Workspace::subjectSelected, this, &PairPanel::followSubject);
    connect(&task_, &WatchedTaskBase::stopped, this, [this](const QString& failure) {
        summary_->setText(failure.isEmpty() ? tr("Choose two people.") : failure);
    });
    connect(table_, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (comparison_ && row >= 0) {
            workspace_.selectRegion(comparison_->regions[row].region);
        }
    });
    connect(&workspace, &Workspace::regionSelected, this, [this] {
        table_->followRow(comparison_ ? rankOfRegion(comparison_->regions, workspace_.selectedRegion()) : -1);
    });
}

void PairPanel::setExplanation(ExplanationPtr explanation, Comparer comparer) {
    comparer_ = std::move(comparer);
    explanation_ = std::move(explanation);
    if (explanation_) {
        const Cohort& cohort = *explanation_->cohort;
        const std::vector<int>& heldOut = explanation_->splits.front().test;
        const QStringList names = subjectChoices(cohort);
        for (QComboBox* box : people_) {
            box->clear();
            box->addItems(names);
        }
        people_[0]->setCurrentIndex(heldOut.front());
        people_[1]->setCurrentIndex(heldOut.back());
        followSubject();
    }
    compare();
}

void PairPanel::followSubject() {
    const int subject = explanation_ ? subjectIndex(*explanation_->cohort, workspace_.selectedSubject()) : -1;
    if (subject >= 0 && subject != people_[0]->currentIndex() && subject != people_[1]->currentIndex()) {
        people_[0]->setCurrentIndex(subject);
        compare();
    }
}

void PairPanel::compare() {
    const std::array subjects{people_[0]->currentIndex(), people_[1]->currentIndex()};
    task_.clear();
    setComparison({}, subjects[0] == subjects[1] ? tr("Choose two different people.") : tr("Comparing…"));
    if (!explanation_ || subjects[0] == subjects[1]) {
        return;
    }
    task_.ask(
        subjects, [comparer = comparer_, subjects](const Job& job) { return comparer(subjects, job); },
        [this](const PairComparison& result) { setComparison(result, qText(result.summary(*explanation_->cohort))); });
}

void PairPanel::setComparison(std::optional<PairComparison> comparison, const QString& summary) {
    comparison_ = std::move(comparison);
    if (comparison_) {
        table_->setTable(pairTable(*explanation_->cohort, *comparison_));
    } else {
        table_->setRows({});
    }
    summary_->setText(summary);
    emit comparisonChanged();
}

}  // namespace cohortex
