#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/variables.h"
#include "engine/core/job.h"

namespace cohortex {

constexpr int kGroupTestPermutations = 4999;

/// Each figure is NaN if nothing can be tested, as with one group, or when each site has one.
struct GroupDifference {
    double difference = 0;  ///< In the first column: the positive group less the others, adjusted for the covariates.
    double pValue = 0;
    double familyP = 0;  ///< Corrected for all the tests of one call.

    void fields(auto& field) {
        field("difference", difference);
        field("p", pValue);
        field("familyP", familyP);
    }
};

/// How many of the `tested` lack a covariate, and so are left out of the test.
int countLackingCovariates(const Cohort& cohort, const std::vector<int>& tested);

/// One test for each `width` columns of `values` (the cohort's subjects x columns), among the `tested`: whether the
/// groups differ in any of those columns, by the default model of the findings.
std::vector<GroupDifference> testGroupDifferences(const Cohort& cohort, const std::vector<int>& tested,
                                                  const Matrix& values, int width, const Job& job);

/// For each region, whether it lies in other communities in one group. `memberships` has `count` columns for each.
///
/// In a noisier scan every region strays more often from its usual community, which is a difference of the whole brain.
/// So a region is also tested with each scan's overall agreement with the others as a covariate, and keeps the larger
/// p-value: that covariate alone would turn a large difference elsewhere into an opposite one here.
std::vector<GroupDifference> testRegionDifferences(const Cohort& cohort, const std::vector<int>& tested,
                                                   const Matrix& memberships, int count, const Job& job);

/// What the groups' comparison is adjusted for.
std::vector<Variable> groupCovariates(const Cohort& cohort);

}  // namespace cohortex
