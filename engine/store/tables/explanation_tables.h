#pragma once

#include "engine/analysis/explanation/pair_comparison.h"
#include "engine/core/table.h"
#include "engine/store/output.h"

// What `explain` writes, and the window shows.
namespace cohortex {

/// Unless the explanation ranks its regions, they stand in the atlas's order, with no rank.
Table regionInfluenceTable(const Explanation& explanation);
Table connectionInfluenceTable(const Explanation& explanation);

/// regions.csv and connections.csv.
NamedFiles explanationTables(const Explanation& explanation);

Table pairTable(const Cohort& cohort, const PairComparison& comparison);

}  // namespace cohortex
