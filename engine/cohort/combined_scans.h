#pragma once

#include "engine/cohort/cohort.h"

// One scan from several of a person's. Correlations are combined as Fisher z.
namespace cohortex {

/// Of these subjects of the cohort.
std::shared_ptr<const Scan> meanOfRuns(const Cohort& cohort, const std::vector<int>& runs);

/// Gives each of the visits its weight in the least-squares slope over their times.
void weighVisits(std::vector<VisitScan>& visits);

/// That slope, for each connection.
Scan changeScan(std::vector<VisitScan> visits, bool correlations);

}  // namespace cohortex
