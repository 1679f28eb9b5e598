#include "ui/pages/communities/measure_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include <QHBoxLayout>
#include <cmath>

namespace cohortex {
namespace {

/// Spreads a group's points sideways, evenly and the same way each time, by multiples of the golden ratio.
double stripPosition(const Subject& subject, int index) {
    return subject.group + 0.6 * (std::fmod(index * 0.618033988749895, 1) - 0.5);
}

Figure measureFigure(const Cohort& cohort, const Communities& communities, int measure) {
    const QString titles[]{QObject::tr("Silhouette"), QObject::tr("Modularity"), QObject::tr("Agreement")};
    const double p = communities.differences[measure].pValue;
    Figure figure{.title = std::isnan(p)
                               ? QObject::tr("%1: not testable").arg(titles[measure])
                               : QObject::tr("%1: p = %2").arg(titles[measure], numberText(p, p < 0.01 ? 4 : 2)),
                  .x = {QObject::tr("Group"), Range{-0.5, cohort.groupCount() - 0.5}},
                  .y = {titles[measure]},
                  .simulated = cohort.simulated};
    for (const std::string& group : cohort.groups) {
        figure.x.categories.append(qText(group));
    }
    return figure;
}

}  // namespace

MeasurePanel::MeasurePanel() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        plots_[measure] = new Plot(kCommunityMeasureNames[measure]);
        row->addWidget(plots_[measure], 1);
        connect(plots_[measure], &Plot::pointClicked, this,
                [this](int series, int index) { emit subjectClicked(seriesSubjects_.at(series).at(index)); });
    }
}

void MeasurePanel::setMeasures(const Communities& communities, std::array<int, 2> ringed) {
    const Cohort& cohort = *communities.cohort;
    std::vector<Series> styles{{tr("Trained on"), Mark::Points, kMutedColour}, {tr("Held out"), Mark::Points, 0}};
    seriesSubjects_ = {communities.split.train, communities.split.test};
    for (int side = 0; side < 2; ++side) {
        if (ringed[side] >= 0) {
            styles.push_back({.name = QChar('A' + side),
                              .mark = Mark::Points,
                              .colour = side == 0 ? kInkColour : 4,
                              .ringed = true});
            seriesSubjects_.push_back({ringed[side]});
        }
    }
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        Figure figure = measureFigure(cohort, communities, measure);
        figure.series = styles;
        for (int index = 0; Series & series : figure.series) {
            for (const int subject : seriesSubjects_[index++]) {
                series.x.push_back(stripPosition(cohort.subjects[subject], subject));
                series.y.push_back(communities.measures(subject, measure));
                series.labels.append(qText(cohort.subjects[subject].id));
            }
        }
        plots_[measure]->setFigure(std::move(figure));
    }
}

}  // namespace cohortex
