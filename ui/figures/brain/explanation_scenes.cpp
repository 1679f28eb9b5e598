#include "ui/figures/brain/explanation_scenes.h"

#include "engine/cohort/column_titles.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/visits.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/colours.h"
#include "ui/figures/qt_text.h"

#include <QObject>
#include <cmath>

namespace cohortex {
namespace {

constexpr int kDrawnConnections = 40;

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
    if (!explanation.ranksRegions()) {
        scene.title = QObject::tr("The regions are not ranked");
        return scene;
    }
    const double typical = explanation.regions[explanation.regions.size() / 2].influence;
    const double largest = explanation.regions.front().influence;
    for (int rank = 0; const RegionInfluence& one : explanation.regions) {
        SceneNode& node = scene.nodes[one.region];
        emphasise(node, signColour(true), shareOf(std::max(0.0, one.influence - typical), largest - typical));
        node.category = one.influence > typical ? 1 : 0;

        node.remarks.append(QObject::tr("Rank %1").arg(++rank));
    }
    scene.picture = ScenePicture::Cortex;
    scene.title = QObject::tr("The regions that the model uses");
    scene.legend = {{QObject::tr("More influential"), signColour(true)},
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
        scene.links.push_back({one.from, one.to, signColour(one.effect > 0), 0.5F + 1.5F * share * share,
                               static_cast<float>(one.effect)});
        scene.nodes[one.from].size = scene.nodes[one.to].size = 0.9F;
    }
    const QString group = cohort.hasContinuousTarget()
                              ? QObject::tr("with a higher %1").arg(qText(columnTitle(cohort.labelColumn)))
                              : QObject::tr("in %1").arg(qText(groupHeading(cohort.groups[cohort.positiveGroup])));
    scene.title = picked >= 0 ? QObject::tr("The connection of rank %1").arg(picked + 1)
                              : QObject::tr("The %1 most influential connections").arg(last);
    const bool change = analysesChange(cohort);
    scene.legend = {{(change ? QObject::tr("Rises more %1") : QObject::tr("Stronger %1")).arg(group), signColour(true)},
                    {(change ? QObject::tr("Falls more %1") : QObject::tr("Weaker %1")).arg(group), signColour(false)}};
    return scene;
}

Scene comparisonScene(Scene scene, const Cohort& cohort, const PairComparison& comparison) {
    for (const RegionContribution& one : comparison.regions) {
        SceneNode& node = scene.nodes[one.region];
        const Likeness likeness = comparison.likeness(one);
        if (likeness != Likeness::Usual) {
            emphasise(node, signColour(likeness == Likeness::Different),
                      shareOf(one.contribution, comparison.largestContribution()));
        }
        node.category = static_cast<int>(likeness);
        node.remarks.append(qText(likenessWords(likeness)));
    }
    scene.title =
        QObject::tr("%1 and %2")
            .arg(qText(cohort.subjects[comparison.subjects[0]].id), qText(cohort.subjects[comparison.subjects[1]].id));
    scene.picture = ScenePicture::Cortex;
    scene.legend = {{QObject::tr("More alike than usual"), signColour(false)},
                    {QObject::tr("Less alike than usual"), signColour(true)}};
    return scene;
}

}  // namespace cohortex
