#include "ui/figures/brain/community_scenes.h"

#include "engine/cohort/groups.h"
#include "engine/cohort/visits.h"
#include "engine/core/lists.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/qt_text.h"
#include <algorithm>
#include <cmath>
#include <span>

namespace cohortex {
namespace {

/// The threshold above which a brain has `each` connections, on average.
float sharedThreshold(const BrainPair& pair, int each) {
    std::vector<float> values;
    for (const BrainNetwork& brain : pair.brains) {
        std::ranges::transform(brain.connections, std::back_inserter(values), &Connection::value);
    }
    std::ranges::sort(values, std::greater());
    return each == 0 || values.empty() ? INFINITY : values[std::min<std::size_t>(2UL * each, values.size()) - 1];
}

/// Gives both scenes the same axes, since their cameras are linked and they are compared by eye.
void shareAxes(std::array<Scene, 2>& scenes) {
    for (int index = 0; scenes[0].axes && index < 3; ++index) {
        SceneAxis& first = (*scenes[0].axes)[index];
        SceneAxis& second = (*scenes[1].axes)[index];
        first =
            second = {first.title, std::min(first.minimum, second.minimum), std::max(first.maximum, second.maximum)};
    }
}

std::vector<bool> fadedRegions(const BrainPair& pair, int side, const Communities* communities, CommunityPaint paint,
                               int isolated) {
    const Partition& own = pair.brains[side].partition;
    std::vector<bool> faded(own.size());
    for (int region = 0; region < own.size(); ++region) {
        const bool differs =
            communities != nullptr && communities->regionDifferences[region].familyP < kCommunityTestLevel;
        faded[region] =
            (isolated >= 0 && own[region] != isolated) ||
            (paint == CommunityPaint::DifferBetweenBrains && own[region] == pair.brains[1 - side].partition[region]) ||
            (paint == CommunityPaint::DifferBetweenGroups && !differs);
    }
    return faded;
}

/// Greys the `faded` regions, and links the others. A tube inside a community takes its colour.
void addConnections(Scene& scene, const BrainNetwork& brain, float threshold, const std::vector<bool>& faded) {
    for (int region = 0; region < faded.size(); ++region) {
        if (faded[region]) {
            fade(scene.nodes[region]);
        }
    }
    for (const auto& [from, to, value] : brain.connections) {
        if (value >= threshold && !faded[from] && !faded[to]) {
            const bool inside = brain.partition[from] == brain.partition[to];
            scene.links.push_back({from, to, inside ? scene.nodes[from].colour : kFadedColour, 0.9F, value});
        }
    }
}

void paintConsistency(Scene& scene, const Communities& communities, BrainChoice choice) {
    const Matrix shares =
        communities.groupShares(choice.isGroup ? choice.index : communities.cohort->subjects[choice.index].group);
    RowVector values(shares.rows());
    for (int region = 0; region < shares.rows(); ++region) {
        values[region] = shares(region, scene.nodes[region].category);
    }
    paintRegionValues(scene, values, 0, 1, QObject::tr("Share of the group"));
}

ScenePicture scenePictureOf(CommunityPicture picture) {
    return picture == CommunityPicture::Cortex ? ScenePicture::Cortex
           : picture == CommunityPicture::Ring ? ScenePicture::Ring
                                               : ScenePicture::Spheres;
}

Scene unpaintedScene(const BrainNetwork& brain, const RegionLayoutPtr& layout, CommunityPicture picture) {
    const bool embedded = picture == CommunityPicture::Embedding || !layout->atlas.hasPositions();
    Scene scene = regionScene(layout->atlas, embedded ? &brain.embeddingPositions : nullptr);
    scene.layout = layout;
    return scene;
}

QString letteredTitle(const BrainPair& pair, int side) {
    return QString("%1: %2").arg(QChar('A' + side), brainTitle(pair, side, true));
}

/// Without the region's connection to itself.
RowVector seedValues(const BrainNetwork& brain, int seed) {
    RowVector values = brain.connectivity.row(seed);
    values[seed] = NAN;
    return values;
}

/// `low` is 0 or the negative of `high`. The strongest connections are also tubes.
Scene seedScene(const BrainPair& pair, int side, const RegionLayoutPtr& layout, CommunityPicture wanted, int seed,
                const RowVector& values, const ColourBar& bar) {
    constexpr std::size_t kSeedTubes = 12;
    const CommunityPicture picture = possiblePicture(wanted, *layout);
    Scene scene = unpaintedScene(pair.brains[side], layout, picture);
    paintRegionValues(scene, values, bar.low, bar.high, bar.title);
    paintSeed(scene.nodes[seed]);
    std::vector<int> others = indicesWhere(values.size(), [&](int region) { return std::abs(values[region]) > 0; });
    std::ranges::stable_sort(others, {}, [&](int region) { return -std::abs(values[region]); });
    for (const int other : std::span(others).first(std::min(others.size(), kSeedTubes))) {
        scene.links.push_back({seed, other, scene.nodes[other].colour, 1.4F, values[other]});
    }
    scene.picture = scenePictureOf(picture);
    scene.title = letteredTitle(pair, side);
    scene.footnote = QObject::tr("Connections of %1.").arg(scene.nodes[seed].name);
    scene.simulated = pair.cohort->simulated;
    return scene;
}

float largestSize(const RowVector& values) {
    return values.array().isNaN().select(0, values).cwiseAbs().maxCoeff();
}

}  // namespace

QString brainTitle(const BrainPair& pair, int side, bool identify) {
    const Cohort& cohort = *pair.cohort;
    const auto [isGroup, index] = pair.choices[side];
    const int group = isGroup ? index : cohort.subjects[index].group;
    QStringList parts{cohort.groupCount() > 1 ? qText(groupHeading(cohort.groups[group])) : QObject::tr("Cohort")};
    if (isGroup) {
        parts.append(QObject::tr("consensus (n = %1)").arg(cohort.groupSizes()[group]));
    } else if (identify) {
        // A scan's ID may name its own visit.
        parts.append(
            qText(pair.visits[side].empty() ? cohort.subjects[index].id : cohort.subjects[index].person().name));
    } else {
        parts.append(QObject::tr("one person"));
    }
    if (!pair.visits[side].empty()) {
        parts.append(QObject::tr("visit: %1").arg(qText(pair.visits[side])));
    }
    return parts.join(", ");
}

QString groupTestNote(const BrainPair& pair, const Communities& communities) {
    if (!pair.choices[0].isGroup || !pair.choices[1].isGroup || std::isnan(communities.differences.front().pValue)) {
        return {};
    }
    const std::size_t count = communities.differingRegions().size();
    const QString regions = count == 0   ? QObject::tr("No region differs")
                            : count == 1 ? QObject::tr("One region differs")
                                         : QObject::tr("%1 regions differ").arg(count);
    return QObject::tr("%1 between the groups%2 at corrected p < %3.")
        .arg(regions, analysesChange(*pair.cohort) ? QObject::tr(" in change") : QString())
        .arg(kCommunityTestLevel);
}

CommunityPicture possiblePicture(CommunityPicture wanted, const RegionLayout& layout) {
    if (wanted == CommunityPicture::Ring || wanted == CommunityPicture::Embedding || layout.hasCortex()) {
        return wanted == CommunityPicture::Folded ? CommunityPicture::Cortex : wanted;
    }
    return layout.atlas.hasPositions() ? CommunityPicture::Spheres : CommunityPicture::Embedding;
}

BrainPair paintedPair(BrainPair pair, const RegionLayout& layout, CommunityPaint paint) {
    if (paint == CommunityPaint::Networks && !layout.networks.empty()) {
        pair.names.clear();
        for (const int region : networkOrder(layout.networks)) {
            const CanonicalNetwork network = layout.networks[region].network;
            if (pair.names.empty() || pair.names.back().network != network) {
                pair.names.push_back({networkTitle(network), network});
            }
            pair.brains[0].partition[region] = pair.brains[1].partition[region] = std::ssize(pair.names) - 1;
            pair.brains[0].certainty[region] = pair.brains[1].certainty[region] = 1;
        }
    }
    return pair;
}

std::array<Scene, 2> communityScenes(const BrainPair& pair, const Communities* communities,
                                     const RegionLayoutPtr& layout, const CommunityView& view, int isolated) {
    const Cohort& cohort = *pair.cohort;
    const CommunityPicture picture = possiblePicture(view.picture, *layout);
    const float threshold = sharedThreshold(pair, view.connections < 0 ? cohort.regionCount() : view.connections);
    std::array<Scene, 2> scenes;
    for (int side = 0; side < 2; ++side) {
        const BrainNetwork& brain = pair.brains[side];
        Scene& scene = scenes[side] = communityScene(brain, pair.names, layout, picture);
        addConnections(scene, brain, threshold, fadedRegions(pair, side, communities, view.paint, isolated));
        scene.title = letteredTitle(pair, side);
        scene.simulated = cohort.simulated;
        if (picture == CommunityPicture::Cortex) {
            scene.footnote = layout->approximate ? QObject::tr("Borders are approximate.") : QString();
        } else if (std::isfinite(threshold)) {
            scene.footnote = QObject::tr("Connections of %1 and above.").arg(threshold, 0, 'g', 2);
        }
        if (view.paint == CommunityPaint::DifferBetweenGroups && communities != nullptr &&
            communities->differingRegions().empty()) {
            scene.footnote = QObject::tr("No region differs between the groups.");
        }
        if (view.paint == CommunityPaint::Consistency && communities != nullptr) {
            paintConsistency(scene, *communities, pair.choices[side]);
            scene.picture = scenePictureOf(picture);
        } else if (view.paint != CommunityPaint::Networks) {
            scene.footnote.prepend(QObject::tr("Pale regions are unsure. "));
        }
    }
    shareAxes(scenes);
    return scenes;
}

Scene communityScene(const BrainNetwork& brain, const std::vector<CommunityName>& names, const RegionLayoutPtr& layout,
                     CommunityPicture picture) {
    Scene scene = unpaintedScene(brain, layout, picture);
    paintCommunities(scene, brain.partition, names);
    for (int region = 0; SceneNode & node : scene.nodes) {
        node.certainty = brain.certainty[region++];
        node.remarks.append(QObject::tr("Certainty: %1").arg(numberText(node.certainty)));
    }
    scene.picture = scenePictureOf(picture);
    return scene;
}

std::array<Scene, 2> seedScenes(const BrainPair& pair, const RegionLayoutPtr& layout, CommunityPicture picture,
                                int seed) {
    const std::array values{seedValues(pair.brains[0], seed), seedValues(pair.brains[1], seed)};
    const float high = std::max(largestSize(values[0]), largestSize(values[1]));
    const bool hasNegative = (values[0].array() < 0).any() || (values[1].array() < 0).any();
    const ColourBar bar{QObject::tr("Connectivity"), hasNegative ? -high : 0, high};
    std::array scenes{seedScene(pair, 0, layout, picture, seed, values[0], bar),
                      seedScene(pair, 1, layout, picture, seed, values[1], bar)};
    shareAxes(scenes);
    return scenes;
}

Scene seedDifferenceScene(const BrainPair& pair, const RegionLayoutPtr& layout, CommunityPicture picture, int seed) {
    const int first = positiveSide(*pair.cohort, pair.choices);
    const RowVector values = seedValues(pair.brains[first], seed) - seedValues(pair.brains[1 - first], seed);
    const float high = largestSize(values);
    Scene scene = seedScene(pair, 0, layout, picture, seed, values, {QObject::tr("Difference"), -high, high});
    scene.title = QObject::tr("%1, less %2").arg(brainTitle(pair, first, true), brainTitle(pair, 1 - first, true));
    scene.footnote += QObject::tr(" Neither adjusted nor tested.");
    return scene;
}

}  // namespace cohortex
