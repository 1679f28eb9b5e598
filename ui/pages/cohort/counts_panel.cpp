#include "ui/pages/cohort/counts_panel.h"

#include "engine/cohort/value_titles.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <numeric>

namespace cohortex {
namespace {

QStringList countsRow(const QString& name, const std::vector<int>& counts) {
    QStringList row{name};
    for (const int count : counts) {
        row.append(QString::number(count));
    }
    return row << QString::number(std::reduce(counts.begin(), counts.end()));
}

}  // namespace

CountsPanel::CountsPanel(Workspace& workspace)
    : CohortPanel(workspace), table_(new TextTable(tr("Counts by site and group"), "countsTable", {}, {})),
      plot_(new Plot("counts")) {
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    table_->setMaximumHeight(14 * fontMetrics().height());
    auto* column = new QVBoxLayout(this);
    column->addWidget(table_);
    column->addWidget(plot_, 1);
}

void CountsPanel::showCohort(const CohortPtr& cohort) {
    std::map<std::string, std::vector<int>> sites;
    for (const Subject& subject : cohort->subjects) {
        ++sites.try_emplace(subject.site(), cohort->groupCount()).first->second[subject.group];
    }
    Figure figure{.title = tr("Subjects by site and group"),
                  .x = {.label = tr("Site")},
                  .y = {.label = tr("Subjects")},
                  .simulated = cohort->simulated};
    QStringList header{tr("Site")};
    for (int group = 0; group < cohort->groupCount(); ++group) {
        header.append(qText(cohort->groups[group]));
        figure.series.push_back({.name = header.back(), .mark = Mark::Bars, .colour = group});
    }
    QList<QStringList> rows{countsRow(tr("All sites"), cohort->groupSizes())};
    for (const auto& [site, counts] : sites) {
        for (int group = 0; group < cohort->groupCount(); ++group) {
            figure.series[group].x.push_back(figure.x.categories.size());
            figure.series[group].y.push_back(counts[group]);
        }
        figure.x.categories.append(site.empty() ? tr("Not given") : qText(plainValue(site)));
        rows.append(countsRow(figure.x.categories.back(), counts));
    }
    header.append(tr("Total"));
    table_->setColumnCount(header.size());
    table_->setHorizontalHeaderLabels(header);
    table_->setRows(rows);
    plot_->setFigure(std::move(figure));
}

}  // namespace cohortex
