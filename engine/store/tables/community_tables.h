#pragma once

#include "engine/analysis/communities/communities.h"
#include "engine/core/table.h"
#include "engine/store/output.h"

namespace cohortex {

/// The groups' means of each measure among the tested subjects, and the test of their difference.
Table communityDifferencesTable(const Communities& communities);

/// Those that differ between the groups after correction, or all. For each it names the community in which the positive
/// group's share is furthest from another group's.
Table regionDifferencesTable(const Communities& communities, bool all = false);

/// Who was compared and how, and what came of it.
std::string groupComparisonText(const Communities& communities);

std::string replicationText(const Replication& replication);

/// What `communities` writes and the window exports. Communities are numbered from 1.
NamedFiles communityTables(const Communities& communities);

/// A .node and an .edge file for each group's consensus and for each of `subjects`. The atlas must have positions.
NamedFiles communityBrainNets(const Communities& communities, const std::vector<int>& subjects);

}  // namespace cohortex
