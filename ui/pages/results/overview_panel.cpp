#include "ui/pages/results/overview_panel.h"

#include "engine/store/tables/study_tables.h"
#include "ui/figures/study_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/text_table.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <cmath>

namespace cohortex {

OverviewPanel::OverviewPanel()
    : table_(new TextTable(tr("Methods by metrics"), "metricsTable", {})), aucs_(new Plot("aucBars")),
      accuracies_(new Plot("accuracyBars")) {
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setMinimumHeight(60);
    table_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    QPushButton* save = plainButton(tr("Export table…"), "exportTable");
    connect(save, &QPushButton::clicked, this,
            [this] { saveAs(*this, "methods", "csv", [summary = summary_] { return summaryCsv(summary); }); });
    auto* key = new QHBoxLayout;
    key->addWidget(plainLabel(tr("Mean over the splits (95% interval), on people whom the model never saw. Hover over "
                                 "a heading for its meaning."),
                              TextStyle::Muted),
                   1);
    key->addWidget(save);

    auto* grid = new QGridLayout(this);
    grid->addWidget(table_, 0, 0, 1, 2);
    grid->addLayout(key, 1, 0, 1, 2);
    grid->addWidget(new Card({}, aucs_), 2, 0);
    grid->addWidget(new Card({}, accuracies_), 2, 1);
    aucs_->setMinimumHeight(170);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
}

void OverviewPanel::present(const StudyResult& result, const MethodResult& /*chosen*/) {
    summary_ = summaryTable(result);
    using enum Metric;
    const Roster& roster = *result.roster;
    table_->setTable(summary_
                         .only(withSettingKeys(result, headlineKeys(roster, {PartialR, PairAuc, BalancedAccuracy,
                                                                             Sensitivity, Specificity, Mae})))
                         .rounded(2),
                     Uncertainty::Interval);
    aucs_->setFigure(metricBarsFigure(result, headlineMetrics(roster, {PairAuc})));
    Figure second = roster.target.isContinuous()
                        ? mainFigure(result)
                        : metricBarsFigure(result, {Accuracy, BalancedAccuracy, Sensitivity, Specificity});
    second.square = false;
    accuracies_->setFigure(std::move(second));
}

}  // namespace cohortex
