#pragma once

#include "engine/analysis/statistics/metrics.h"
#include "engine/core/descriptives.h"

namespace cohortex {

constexpr double kNormalCritical = 1.959964;

/// Resampling test subjects misses that people also train one another's models: if A helps to classify B in one
/// split, B helps with A in another. With no true effect, that adds the share of such pairs that also meet the other
/// way round to the variance: none with one split, and all of them with folds or with very many repeats.
double varianceFactor(const StudyPlan& plan, std::size_t splits);

/// A metric's mean over splits, resampled by leaving each person (each unit) out of every test set in turn.
/// Unlike the spread between splits, this knows that the splits test the same people again and again.
class Jackknife {
public:
    /// The roster and the plan must outlive it.
    Jackknife(const Roster& roster, const StudyPlan& plan);

    /// Adds one split, unless its value is not known.
    void add(const std::vector<int>& subjects, const Measurement& measurement);

    Estimate estimate(MetricRange range = MetricRange::Share) const;

    /// This less `other`, which must hold the same splits.
    Estimate differenceFrom(const Jackknife& other) const;

    /// Whether no member lies further from the mean of all than chance allows, at 5% for the whole set.
    static bool allAlike(const std::vector<const Jackknife*>& members);

private:
    void addScaled(const Jackknife& other, double factor);
    Estimate spread() const;
    double standardError() const;
    double criticalValue() const;

    const Roster* roster_;
    const StudyPlan* plan_;
    std::vector<double> values_;  ///< One for each split.
    std::vector<double> shifts_;  ///< One for each unit, summed over the splits.
    double pairVariance_ = 0;
    double smallestShare_ = 0;  ///< Of a test set, that its smallest group makes up.
    std::vector<bool> tested_;  ///< For each unit.
};

/// Wilson's 95% interval for a share of so many people, or with another critical value.
Estimate shareInterval(double share, double people, double critical = kNormalCritical);

/// The share of the labellings, the true one among them, that score at least as high as the true one.
double permutationP(double observed, const std::vector<double>& permuted);

}  // namespace cohortex
