#include "ui/pages/results/overview_panel.h"

#include "engine/io/csv_writer.h"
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
namespace {

constexpr std::array kTableMetrics{Metric::SubjectAuc,       Metric::PairAuc,     Metric::Accuracy,
                                   Metric::BalancedAccuracy, Metric::Sensitivity, Metric::Specificity};

QStringList metricHeaders() {
    QStringList headers{QObject::tr("Method")};
    for (const Metric metric : kTableMetrics) {
        headers.append(qText(metricTitle(metric)));
    }
    return headers;
}

QString metricMeaning(Metric metric, const Roster& roster) {
    const QString positive = qText(roster.groupNames[roster.positiveGroup]);
    switch (metric) {
    case Metric::SubjectAuc:
        return QObject::tr("How often a member of a group scores higher for it than a non-member. 0.5 is chance.");
    case Metric::PairAuc:
        return QObject::tr("How often two people of one group are rated more alike than two of different groups. "
                           "0.5 is chance, and this is always well below the subject AUC.");
    case Metric::Accuracy:
        return QObject::tr("The share of people whose group is named rightly.");
    case Metric::BalancedAccuracy:
        return QObject::tr("Accuracy with every group counting equally, whatever its size.");
    case Metric::Sensitivity:
        return QObject::tr("The share of '%1' that is recognised.").arg(positive);
    default:
        return QObject::tr("The share of the others that is not taken for '%1'.").arg(positive);
    }
}

QString estimateCell(const Estimate& estimate) {
    QString text = numberText(estimate.mean);
    if (!std::isnan(estimate.deviation)) {
        text += QStringLiteral(" ± ") + numberText(estimate.deviation);
    }
    if (!std::isnan(estimate.low)) {
        text += QStringLiteral("  [%1, %2]").arg(numberText(estimate.low), numberText(estimate.high));
    }
    return text;
}

std::string summaryCsv(const StudyResult& result) {
    CsvWriter writer({"method", "metric", "mean", "deviation", "low", "high"}, result.roster->simulated);
    for (const MethodResult& method : result.methods) {
        for (const Metric metric : kTableMetrics) {
            const Estimate& estimate = method.summary.metrics[metric];
            writer.text(method.method).text(metricColumn(metric));
            writer.number(estimate.mean).number(estimate.deviation).number(estimate.low).number(estimate.high).endRow();
        }
    }
    return writer.contents();
}

}  // namespace

OverviewPanel::OverviewPanel()
    : table_(new TextTable(tr("Methods by metrics"), "metricsTable", metricHeaders(), {})), aucs_(new Plot("aucBars")),
      accuracies_(new Plot("accuracyBars")) {
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setMinimumHeight(60);
    table_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    QPushButton* save = plainButton(tr("Export table…"), "exportTable");
    connect(save, &QPushButton::clicked, this,
            [this] { saveAs(*this, "methods", "csv", [csv = csv_] { return csv; }); });
    auto* key = new QHBoxLayout;
    key->addWidget(plainLabel(tr("Mean ± deviation over the splits, and [95% interval], on people whom the model never "
                                 "saw. Hover over a heading for its meaning."),
                              TextStyle::Muted),
                   1);
    key->addWidget(save);

    auto* grid = new QGridLayout(this);
    grid->addWidget(table_, 0, 0, 1, 2);
    grid->addLayout(key, 1, 0, 1, 2);
    grid->addWidget(new Card({}, aucs_), 2, 0);
    grid->addWidget(new Card({}, accuracies_), 2, 1);
    aucs_->setMinimumHeight(220);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
}

void OverviewPanel::present(const StudyResult& result, const MethodResult& /*chosen*/) {
    for (int index = 0; index < std::ssize(kTableMetrics); ++index) {
        table_->explainColumn(index + 1, metricMeaning(kTableMetrics[index], *result.roster));
    }
    QList<QStringList> rows;
    for (const MethodResult& method : result.methods) {
        QStringList& row = rows.emplace_back(QStringList{methodTitle(method.method)});
        for (const Metric metric : kTableMetrics) {
            row.append(estimateCell(method.summary.metrics[metric]));
        }
    }
    table_->setRows(rows);
    csv_ = summaryCsv(result);
    aucs_->setFigure(metricBarsFigure(result, {kTableMetrics.begin(), kTableMetrics.begin() + 2}));
    accuracies_->setFigure(metricBarsFigure(result, {kTableMetrics.begin() + 2, kTableMetrics.end()}));
}

}  // namespace cohortex
