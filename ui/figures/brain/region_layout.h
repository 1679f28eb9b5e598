#pragma once

#include "engine/cohort/networks.h"
#include <memory>

namespace cohortex {

/// How much of a vertex's neighbourhood a region covers. Region -1 is cortex that no region has.
struct VertexShare {
    int region = -1;
    float share = 0;
};

/// Where an atlas's regions go on the cortex and on the ring.
struct RegionLayout {
    Atlas atlas;
    std::vector<RegionNetwork> networks;  ///< This and all below are empty if the regions are not in MNI space.

    /// The largest shares at each vertex of the left cortex, then of the right. Borders drawn between them are smooth.
    std::vector<std::array<VertexShare, 3>> vertices;
    std::vector<float> sulcalDepth;  ///< At the same vertices.
    std::vector<int> deepRegions;    ///< Those with no vertex.
    bool approximate = false;        ///< The atlas has no borders here, so each vertex took the nearest region.

    bool hasCortex() const { return !vertices.empty(); }
};

using RegionLayoutPtr = std::shared_ptr<const RegionLayout>;

/// It is slow, so call it in the background.
RegionLayoutPtr makeRegionLayout(const Atlas& atlas);

}  // namespace cohortex
