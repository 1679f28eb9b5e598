#pragma once

#include "engine/analysis/communities/communities.h"
#include "engine/analysis/explanation/pair_comparison.h"
#include "engine/analysis/prediction/assessment.h"
#include "engine/core/table.h"
#include "engine/store/output.h"

// What `communities`, `explain` and `score` write, and the window exports. Communities are numbered from 1.
namespace cohortex {

/// The groups' means of each measure among the held-out subjects, and the test of their difference.
Table communityDifferencesTable(const Communities& communities);
Table regionInfluenceTable(const Explanation& explanation);
Table connectionInfluenceTable(const Explanation& explanation);

/// communities.csv, consensus.csv, measures.csv and differences.csv.
NamedFiles communityTables(const Communities& communities);

/// A .node and an .edge file for each group's consensus and for each of `subjects`. The atlas must have positions.
NamedFiles communityBrainNets(const Communities& communities, const std::vector<int>& subjects);

/// regions.csv and connections.csv.
NamedFiles explanationTables(const Explanation& explanation);

Table pairTable(const Cohort& cohort, const PairComparison& comparison);

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& assessments);
Table neighboursTable(const Predictor& predictor, const std::vector<Assessment>& assessments);

/// A bare code such as 1 would not read as the name of a column.
std::string groupHeading(const std::string& group);

/// scores.csv, neighbours.csv and communities.csv.
NamedFiles assessmentTables(const Predictor& predictor, const std::vector<Assessment>& assessments);

}  // namespace cohortex
