#include "ui/pages/communities/measure_panel.h"

#include "engine/cohort/groups.h"
#include "engine/cohort/visits.h"
#include "engine/core/lists.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include <QGridLayout>
#include <QLabel>
#include <cmath>

namespace cohortex {
namespace {

/// Spreads a group's points sideways, evenly and the same way each time, by multiples of the golden ratio.
double stripPosition(const Subject& subject, int index) {
    return subject.group - 0.36 + 0.5 * std::fmod(index * 0.618033988749895, 1);
}

QString differenceCaption(const Cohort& cohort, const GroupDifference& test) {
    if (std::isnan(test.familyP)) {
        return {};
    }
    const QString p =
        QObject::tr("corrected\u00a0p\u00a0=\u00a0%1").arg(numberText(test.familyP, test.familyP < 0.01 ? 4 : 2));
    if (cohort.groupCount() > 2) {
        return QObject::tr("Any difference: %1.").arg(p);
    }
    if (std::abs(test.difference) < 0.0005) {
        return QObject::tr("Alike in both groups, %1.").arg(p);
    }
    return QObject::tr("%1 %2 in %3, %4.")
        .arg(QString::number(std::abs(test.difference), 'f', 3),
             test.difference > 0 ? QObject::tr("higher") : QObject::tr("lower"),
             qText(groupHeading(cohort.groups[cohort.positiveGroup])), p);
}

Figure measureFigure(const Communities& communities, int measure) {
    const Cohort& cohort = *communities.cohort;
    const std::array titles{QObject::tr("Silhouette"), QObject::tr("Modularity"), QObject::tr("Agreement")};
    QString title =
        analysesChange(cohort) ? QObject::tr("Change in %1").arg(titles[measure].toLower()) : titles[measure];
    if (!std::isnan(communities.differences[measure].pValue)) {
        title += QObject::tr(", adjusted");
    }
    Figure figure{.x = {.range = Range{-0.5, cohort.groupCount() - 0.5}},
                  .y = {title},
                  .caption =
                      (differenceCaption(cohort, communities.differences[measure]) + ' ' + meansCaption()).trimmed(),
                  .simulated = cohort.simulated};
    std::ranges::transform(cohort.groups, std::back_inserter(figure.x.categories), qText);
    return figure;
}

}  // namespace

MeasurePanel::MeasurePanel() {
    const std::array meanings{tr("How well a person's communities stand apart, from −1 to 1."),
                              tr("How much more connectivity lies inside them than chance would put there."),
                              tr("The share of a person's regions that have the cohort's usual community.")};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({4, 4, 4, 0});
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        plots_[measure] = new Plot(kCommunityMeasureNames[measure]);
        QLabel* meaning = plainLabel(meanings[measure], TextStyle::Muted);
        meaning->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
        grid->addWidget(meaning, 0, measure);
        grid->addWidget(plots_[measure], 1, measure);
        grid->setColumnStretch(measure, 1);
        connect(plots_[measure], &Plot::pointClicked, this, [this](int series, int index) {
            if (series < std::ssize(seriesSubjects_)) {
                emit subjectClicked(seriesSubjects_[series].at(index));
            }
        });
    }
    plots_[kModularity]->setPlaceholder(tr("The groups follow once everybody is done."));
}

void MeasurePanel::clear() {
    for (Plot* plot : plots_) {
        plot->setFigure({});
    }
}

void MeasurePanel::setMeasures(const Communities& communities, const Matrix& adjusted, const BrainChoices& shown) {
    const Cohort& cohort = *communities.cohort;
    const std::vector<int> tested =
        indicesWhere(cohort.size(), [&](int subject) { return !std::isnan(adjusted(subject, 0)); });
    std::vector<Series> styles = convertAll(indicesBelow(cohort.groupCount()),
                                            [](int group) { return Series{.mark = Mark::Points, .colour = group}; });
    seriesSubjects_.assign(cohort.groupCount(), {});
    for (const int subject : tested) {
        seriesSubjects_[cohort.subjects[subject].group].push_back(subject);
    }
    for (int side = 0; side < 2; ++side) {
        if (!shown[side].isGroup && contains(tested, shown[side].index)) {
            styles.push_back({.name = QChar('A' + side),
                              .mark = Mark::Points,
                              .colour = side == 0 ? kInkColour : 4,
                              .ringed = true,
                              .derived = true});
            seriesSubjects_.push_back({shown[side].index});
        }
    }
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        Figure figure = measureFigure(communities, measure);
        figure.series = styles;
        for (int index = 0; Series & series : figure.series) {
            for (const int subject : seriesSubjects_[index++]) {
                series.x.push_back(stripPosition(cohort.subjects[subject], subject));
                series.y.push_back(adjusted(subject, measure));
                series.labels.append(qText(cohort.subjects[subject].id));
            }
        }
        Series means = meansSeries();
        for (int group = 0; group < cohort.groupCount(); ++group) {
            addMean(means, group + 0.3, figure.series[group].y);
        }
        figure.series.push_back(std::move(means));
        plots_[measure]->setFigure(std::move(figure));
    }
}

}  // namespace cohortex
