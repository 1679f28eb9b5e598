#pragma once

#include "engine/analysis/communities/brain_pair.h"
#include "engine/store/project/community_view.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// Such as "autism, consensus (n = 74)". Unless `identify`, a subject goes by their group alone.
QString brainTitle(const BrainPair& pair, int side, bool identify);

/// How many regions differ. Two groups' pictures always differ somewhere, and could be taken for a finding. Empty
/// unless the brains are two groups that could be tested.
QString groupTestNote(const BrainPair& pair, const Communities& communities);

/// The wanted picture, or a substitute if the regions lack the coordinates or the surface labels that it needs.
CommunityPicture possiblePicture(CommunityPicture wanted, const RegionLayout& layout);

/// With the canonical networks in place of the communities, if those are what is painted.
BrainPair paintedPair(BrainPair pair, const RegionLayout& layout, CommunityPaint paint);

/// Brains A and B as the view wants them, with one threshold for the connections of both. `communities` is null for a
/// preview. Only the community `isolated` is coloured, unless that is -1.
std::array<Scene, 2> communityScenes(const BrainPair& pair, const Communities* communities,
                                     const RegionLayoutPtr& layout, const CommunityView& view, int isolated = -1);

/// One brain's regions in the colours of their communities, pale where those are unsure.
Scene communityScene(const BrainNetwork& brain, const std::vector<CommunityName>& names, const RegionLayoutPtr& layout,
                     CommunityPicture picture);

/// The connections of one region, painted on the others, in brains A and B on one scale.
std::array<Scene, 2> seedScenes(const BrainPair& pair, const RegionLayoutPtr& layout, CommunityPicture picture,
                                int seed);

/// The same for their difference: the patient less the control, as in Findings, and else A less B.
Scene seedDifferenceScene(const BrainPair& pair, const RegionLayoutPtr& layout, CommunityPicture picture, int seed);

}  // namespace cohortex
