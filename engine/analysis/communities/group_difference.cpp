#include "engine/analysis/communities/group_difference.h"

#include "engine/analysis/findings/permutation_test.h"

namespace cohortex {
namespace {

std::vector<GroupDifference> differencesGiven(const std::vector<Variable>& adjusted, const Cohort& cohort,
                                              const std::vector<int>& tested, const Matrix& values, int width,
                                              const Job& job) {
    std::vector<GroupDifference> differences(values.cols() / width, {kUnknown, kUnknown, kUnknown});
    const Variable groups{targetVariable(cohort).key, cohort.groups, cohort.groups,
                          convertAll(cohort.subjects, [](const Subject& one) -> double { return one.group; })};
    const LinearDesign design = designOf(cohort, tested, groups, adjusted, false);
    const Projection covariates(design.nuisance);
    if (design.effects.size() == 0 || design.size() <= covariates.rank() + design.effects.cols() ||
        effectBasis(covariates, design.effects).cols() < design.effects.cols()) {
        return differences;
    }
    const Matrix byRow = design.rowMeans(values);
    // Always the same seed, so that no choice of it can tip a p-value that lies near the level.
    const TestFamily family = testFamily(design, byRow, {.permutations = kGroupTestPermutations}, job.quiet());
    const Eigen::VectorXd positive =
        covariates.residuals(design.rowMeans(groups.coded().col(cohort.positiveGroup).cast<float>()).cast<double>());
    for (int first = 0; GroupDifference & difference : differences) {
        difference = {positive.dot(byRow.col(first).cast<double>()) / positive.squaredNorm(), 1, 1};
        // A column that does not vary has no p-value, and fmin() passes over it.
        for (const EffectTest& test : std::span(family.tests).subspan(first, width)) {
            difference.pValue = std::fmin(difference.pValue, width * test.p);
            difference.familyP = std::fmin(difference.familyP, test.familyP);
        }
        difference.familyP = std::fmax(difference.familyP, difference.pValue);
        first += width;
    }
    return differences;
}

}  // namespace

std::vector<Variable> groupCovariates(const Cohort& cohort) {
    Texts unused;
    return usualAdjustment(cohort, targetVariable(cohort), unused);
}

int countLackingCovariates(const Cohort& cohort, const std::vector<int>& tested) {
    const std::vector<Variable> covariates = groupCovariates(cohort);
    return static_cast<int>(std::ranges::count_if(tested, [&](int scan) {
        return std::ranges::any_of(covariates, [scan](const Variable& covariate) { return !covariate.isKnown(scan); });
    }));
}

std::vector<GroupDifference> testGroupDifferences(const Cohort& cohort, const std::vector<int>& tested,
                                                  const Matrix& values, int width, const Job& job) {
    return differencesGiven(groupCovariates(cohort), cohort, tested, values, width, job);
}

std::vector<GroupDifference> testRegionDifferences(const Cohort& cohort, const std::vector<int>& tested,
                                                   const Matrix& memberships, int count, const Job& job) {
    std::vector<Variable> adjusted = groupCovariates(cohort);
    std::vector<GroupDifference> differences = differencesGiven(adjusted, cohort, tested, memberships, count, job);
    const RowVector shares = memberships(tested, Eigen::all).colwise().mean();
    adjusted.push_back({.values = convertAll(indicesBelow(cohort.size()),
                                             [&](int scan) -> double { return memberships.row(scan).dot(shares); })});
    for (int region = 0;
         const GroupDifference& beyond : differencesGiven(adjusted, cohort, tested, memberships, count, job)) {
        GroupDifference& difference = differences[region++];
        difference.pValue = std::fmax(difference.pValue, beyond.pValue);
        difference.familyP = std::fmax(difference.familyP, beyond.familyP);
    }
    return differences;
}

}  // namespace cohortex
