#pragma once

#include "engine/analysis/roster.h"
#include "engine/core/job.h"
#include "engine/core/random.h"

namespace cohortex {

constexpr int kGroupTestPermutations = 1999;

struct GroupDifference {
    std::vector<double> groupMeans;  ///< NaN for a group that has nobody among the tested.
    double pValue = 0;               ///< NaN if no shuffle changed anybody's group, as when each site has one group.
};

/// Tests whether the groups' means differ, for each column of `values` (the roster's subjects x measures), among the
/// `tested` subjects. Labels are exchanged between whole people within a site. The test is exact if the values do not
/// depend on those subjects' labels.
std::vector<GroupDifference> testGroupDifferences(const Roster& roster, const std::vector<int>& tested,
                                                  const Matrix& values, const Random& random, const Job& job);

}  // namespace cohortex
