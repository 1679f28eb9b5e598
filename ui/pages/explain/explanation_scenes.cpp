#include "ui/pages/explain/explanation_scenes.h"

#include "ui/figures/brain/region_scene.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <cmath>

namespace cohortex {
namespace {

constexpr int kDrawnConnections = 40;
constexpr int kCoolSeries = 0;
constexpr int kWarmSeries = 4;

/// `share` runs from 0, which leaves the node faded, to 1.
void emphasise(SceneNode& node, const QColor& colour, double share) {
    node.colour = blended(colour, kFadedColour, std::min(1.0, 2 * share));
    node.size += 1.2 * share;
}

double shareOf(double value, double largest) {
    return largest > 0 ? std::abs(value) / largest : 0;
}

}  // namespace

Scene influenceScene(Scene scene, const Explanation& explanation) {
    const double typical = explanation.regions[explanation.regions.size() / 2].influence;
    const double largest = explanation.regions.front().influence;
    for (int rank = 0; const RegionInfluence& one : explanation.regions) {
        SceneNode& node = scene.nodes[one.region];
        emphasise(node, seriesColour(kWarmSeries), shareOf(std::max(0.0, one.influence - typical), largest - typical));
        node.category = one.influence > typical ? 1 : 0;
        node.description += QObject::tr(", rank %1").arg(++rank);
    }
    scene.title = QObject::tr("Regions that drive the similarity");
    scene.legend = {{QObject::tr("Larger is more influential"), seriesColour(kWarmSeries)},
                    {QObject::tr("Below the median"), kFadedColour}};
    return scene;
}

Scene connectionScene(Scene scene, const Explanation& explanation, int picked) {
    const Cohort& cohort = *explanation.cohort;
    const int first = std::max(picked, 0);
    const int last = picked >= 0 ? picked + 1 : std::min<int>(kDrawnConnections, explanation.connections.size());
    for (int rank = first; rank < last; ++rank) {
        const ConnectionInfluence& one = explanation.connections[rank];
        const float share = shareOf(one.effect, std::abs(explanation.connections.front().effect));
        scene.links.push_back({one.from, one.to, seriesColour(one.effect > 0 ? kWarmSeries : kCoolSeries),
                               0.5F + 1.5F * share * share, static_cast<float>(one.effect)});
        scene.nodes[one.from].size = scene.nodes[one.to].size = 0.9F;
    }
    const QString group = qText(cohort.groups[cohort.positiveGroup]);
    scene.title = picked >= 0 ? QObject::tr("The connection of rank %1").arg(picked + 1)
                              : QObject::tr("The %1 most influential connections").arg(last);
    scene.legend = {{QObject::tr("Stronger in %1").arg(group), seriesColour(kWarmSeries)},
                    {QObject::tr("Weaker in %1").arg(group), seriesColour(kCoolSeries)}};
    return scene;
}

Scene comparisonScene(Scene scene, const Cohort& cohort, const PairComparison& comparison) {
    const double largest = std::max(comparison.regions.front().contribution, -comparison.regions.back().contribution);
    for (const auto& [region, contribution] : comparison.regions) {
        SceneNode& node = scene.nodes[region];
        const bool alike = contribution >= 0;
        emphasise(node, seriesColour(alike ? kCoolSeries : kWarmSeries), shareOf(contribution, largest));
        node.category = alike ? 0 : 1;
        node.description += alike ? QObject::tr(", alike") : QObject::tr(", different");
    }
    scene.title =
        QObject::tr("%1 and %2")
            .arg(qText(cohort.subjects[comparison.subjects[0]].id), qText(cohort.subjects[comparison.subjects[1]].id));
    scene.legend = {{QObject::tr("Alike"), seriesColour(kCoolSeries)},
                    {QObject::tr("Different"), seriesColour(kWarmSeries)}};
    return scene;
}

}  // namespace cohortex
