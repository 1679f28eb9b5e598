#pragma once

#include "engine/analysis/findings/request.h"
#include "engine/analysis/findings/statistic.h"
#include "engine/core/descriptives.h"
#include "engine/core/estimate.h"

// From a statistic to its effect size and p-values.
namespace cohortex {

constexpr double kSignificanceLevel = 0.05;

/// NaN throughout where a measure cannot be tested.
struct EffectTest {
    double t = kUnknown;  ///< For several groups, the root of F.
    double freedom = kUnknown;
    double effect = kUnknown;  ///< Cohen's d, partial eta squared or the partial correlation, by the EffectKind.
    double low = kUnknown;     ///< Its 95% interval.
    double high = kUnknown;
    double p = kUnknown;
    double q = kUnknown;        ///< The false discovery rate, by Benjamini and Hochberg.
    double familyP = kUnknown;  ///< By the largest statistic of the permutations.
};

/// All but the family-wise p.
std::vector<EffectTest> testEffects(const LinearDesign& design, const LinearStatistic& statistic, Tail tail);
/// `values` is rows x measures.
std::vector<EffectTest> testEffects(const LinearDesign& design, Matrix values);

/// The share of the permutations, counting the data as one, that reach `observed`. `null` is sorted.
double shareReaching(std::span<const float> null, double observed);

}  // namespace cohortex
