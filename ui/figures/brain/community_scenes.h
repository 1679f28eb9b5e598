#pragma once

#include "engine/analysis/communities/brain_pair.h"
#include "engine/store/project/community_view.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// Such as "autism, consensus (n = 74)". Unless `identify`, a subject goes by their group alone.
QString brainTitle(const Cohort& cohort, BrainChoice choice, bool identify);

/// The wanted picture, or a substitute if the regions lack the coordinates or the surface labels that it needs.
CommunityPicture possiblePicture(CommunityPicture wanted, const RegionLayout& layout);

/// With the canonical networks in place of the communities, if those are what is painted.
BrainPair paintedPair(BrainPair pair, const RegionLayout& layout, CommunityPaint paint);

/// Brains A and B as the view wants them, with one threshold for the connections of both. `communities` is null for a
/// preview. Only the community `isolated` is coloured, unless that is -1.
std::array<Scene, 2> communityScenes(const BrainPair& pair, const Communities* communities,
                                     const RegionLayoutPtr& layout, const CommunityView& view, int isolated = -1);

}  // namespace cohortex
