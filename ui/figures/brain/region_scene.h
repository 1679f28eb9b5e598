#pragma once

#include "engine/analysis/communities/brain_network.h"
#include "engine/analysis/communities/community_names.h"
#include "engine/cohort/atlas.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// The colour of nodes that are not highlighted. It suits both themes.
constexpr QColor kFadedColour(0x9a, 0x9f, 0xa6);

/// A named, faded node for each region: in the brain, or at `layout` (regions x 3) in a box if that is not null.
Scene regionScene(const Atlas& atlas, const Matrix* layout);

struct NetworkLook {
    bool anatomical = true;            ///< Regions with no coordinates stand in the embedding space all the same.
    int connections = 0;               ///< How many of the strongest to draw.
    std::vector<bool> faded;           ///< One for each region, or empty.
    std::vector<CommunityName> names;  ///< If empty, the communities go by their numbers.
};

/// Regions coloured by community. A tube inside a community takes its colour.
Scene networkScene(const Atlas& atlas, const BrainNetwork& network, const NetworkLook& look);

std::vector<SceneLegendEntry> communityLegend(const std::vector<CommunityName>& names);

/// Near Yeo's hues, but apart for colour-blind people too.
QColor networkColour(CanonicalNetwork network);

/// Colours the nodes by a value for each, and sets the legend. The scale diverges if the range spans 0. NaN is faded.
void paintRegionValues(Scene& scene, const RowVector& values, float low, float high, const QString& meaning);

}  // namespace cohortex
