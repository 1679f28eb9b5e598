#include "ui/figures/visit_figures.h"

#include "engine/cohort/groups.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "ui/figures/network_axes.h"
#include "ui/figures/qt_text.h"

#include <QObject>

namespace cohortex {

Figure visitsFigure(const Findings& findings, const PeopleBehind& people, FindingId id, bool identify) {
    if (people.byVisit.empty()) {
        return {};
    }
    const Cohort& cohort = *findings.cohort;
    const VisitSummary& summary = *cohort.visitSummary;
    // Each group stands a little aside, so that its bars hide no other's.
    const auto placeOf = [&](int slot, int group) { return slot + 0.08 * (group - (cohort.groupCount() - 1) / 2.0); };
    Figure figure{
        .y = {qText(findings.measures.byVisit().unit(id))}, .caption = meansCaption(), .simulated = cohort.simulated};
    figure.x.range = Range{-0.3, static_cast<double>(summary.used.size()) - 0.7};
    for (const int visit : summary.used) {
        figure.x.categories.append(qText(summary.visits[visit]));
    }
    std::vector values(cohort.groupCount(), std::vector<std::vector<double>>(summary.used.size()));
    const std::vector<int> tested =
        convertAll(findings.design.rows, [](const DesignRow& row) { return row.scans.front(); });
    for (int person = 0, row = 0; person < cohort.size(); ++person) {
        const Subject& subject = cohort.subjects[person];
        Series line{
            .name = qText(cohort.groups[subject.group]), .colour = subject.group, .faint = true, .inLegend = false};
        for (const VisitScan& visit : subject.observation.scan->visits) {
            const auto slot = static_cast<int>(std::ranges::find(summary.used, visit.visit) - summary.used.begin());
            line.x.push_back(placeOf(slot, subject.group));
            line.y.push_back(people.byVisit[row++]);
            if (identify) {
                line.labels.append(qText(subject.id));
            }
            if (contains(tested, person)) {
                values[subject.group][slot].push_back(line.y.back());
            }
        }
        if (contains(tested, person)) {
            figure.series.push_back(std::move(line));
        }
    }
    for (int group = 0; group < cohort.groupCount(); ++group) {
        Series means{cohort.groupCount() > 1 ? qText(groupHeading(cohort.groups[group])) : QString(),
                     Mark::LineAndPoints, group};
        means.derived = true;
        for (int slot = 0; slot < std::ssize(summary.used); ++slot) {
            addMean(means, placeOf(slot, group), values[group][slot]);
        }
        figure.series.push_back(std::move(means));
    }
    return figure;
}

Figure retestHistogram(const Retest& retest) {
    constexpr int kBins = 30;
    std::vector<double> known = retest.connections;
    std::erase_if(known, [](double value) { return std::isnan(value); });
    return {.title = QObject::tr("Connections"),
            .x = {QObject::tr("Intraclass correlation between visits")},
            .y = {QObject::tr("Share")},
            .series = {histogramSeries({}, 0, known, {-0.5, 1}, kBins)},
            .guides = {{QObject::tr("Median"), Guide::Kind::Vertical, medianOfKnown(known), kInkColour}},
            .simulated = retest.cohort->simulated};
}

Figure retestNetworksFigure(const Retest& retest) {
    const std::vector<NetworkPair>& pairs = retest.measures.networkPairs();
    if (pairs.empty()) {
        return {};
    }
    Figure figure{.title = QObject::tr("Pairs of networks"),
                  .heatMap =
                      HeatMap{.label = QObject::tr("Intraclass correlation"), .range = Range{0, 1}, .decimals = 1},
                  .simulated = retest.cohort->simulated};
    for (int pair = 0; const QPoint& cell : layOutNetworkPairs(figure, pairs)) {
        figure.heatMap->values(cell.y(), cell.x()) = static_cast<float>(retest.networkPairs[pair++]);
    }
    return figure;
}

}  // namespace cohortex
