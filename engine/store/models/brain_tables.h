#pragma once

#include "engine/analysis/communities/communities.h"
#include "engine/analysis/explanation/pair_comparison.h"
#include "engine/analysis/prediction/assessment.h"

#include <map>

// What `communities`, `explain` and `score` write, and the window exports. Communities are numbered from 1.
namespace cohortex {

/// Contents by file name.
using NamedFiles = std::map<std::string, std::string>;

/// communities.csv, consensus.csv, measures.csv and differences.csv.
NamedFiles communityTables(const CommunitySpace& space, const Communities& communities);

/// A .node and an .edge file for each group's consensus and for each of `subjects`. The atlas must have positions.
NamedFiles communityBrainNets(const CommunitySpace& space, const Communities& communities,
                              const std::vector<int>& subjects);

/// regions.csv and connections.csv.
NamedFiles explanationTables(const Explanation& explanation);

std::string pairTable(const Cohort& cohort, const PairComparison& comparison);

/// scores.csv, neighbours.csv and communities.csv.
NamedFiles assessmentTables(const Predictor& predictor, const std::vector<Assessment>& assessments);

}  // namespace cohortex
