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
    double t = kUnknown;        ///< For several groups, the root of F.
    double freedom = kUnknown;  ///< On which t is read; in the default model, Satterthwaite's.
    double effect = kUnknown;   ///< Cohen's d, partial eta squared or the partial correlation, by the EffectKind.
    double low = kUnknown;      ///< Its 95% interval.
    double high = kUnknown;
    double p = kUnknown;
    double q = kUnknown;                ///< The false discovery rate, by Benjamini and Hochberg.
    double familyP = kUnknown;          ///< By the largest statistic of the resamples.
    double residualFreedom = kUnknown;  ///< The rows less the terms.
};

/// Cohen's d, partial eta squared or the partial correlation, by the design's kind.
double effectSize(const LinearDesign& design, const MeasureFit& fit);

/// How far a statistic lies out in the tested tail; below 0 in the other one.
double strengthInTail(double t, Tail tail);

/// All but the family-wise p.
std::vector<EffectTest> testEffects(const LinearDesign& design, const std::vector<MeasureFit>& fits, Tail tail);
/// `values` is rows x measures.
std::vector<EffectTest> testEffects(const LinearDesign& design, Matrix values);

/// The share of the resamples, counting the data as one, whose statistic is at least `observed`, times the number of
/// comparisons that are corrected together. `null` is sorted.
double resamplingP(std::span<const float> null, double observed, int comparisons);

}  // namespace cohortex
