#pragma once

// The thresholds by which the scale of the values, the fit of an atlas and the pairing of scans are decided.
namespace cohortex {

/// What rounding to three decimals leaves between equal values.
constexpr double kEqualWithin = 1e-3;

/// Rounding can carry a correlation just past 1.
constexpr float kLargestCorrelation = 1.0001F;

/// Some programs cap r at 0.99 or 0.999 before they take its Fisher z, and the z of 0.99 is 2.65.
constexpr double kLeastCappedFisherZ = 2.6;

/// The z of r = 0.999, which only copies of one signal reach.
constexpr float kExtremeFisherZ = 3.8F;

/// Of the values beyond 3, the z of r = 0.995. A brain's Fisher z has fewer than the first share, and statistics with
/// an extreme value have more than the second.
constexpr double kMostHugeFisherZ = 0.001;
constexpr double kLeastHugeStatistics = 0.01;

/// From scan to scan the largest values of Fisher z pass 1 gradually. A step by this factor parts two kinds of file.
constexpr float kClearGap = 1.25F;

/// The squared length of the scans' sum, over the sum of their squared lengths. It is 1 for independent noise, more for
/// brains, which agree, and 0 for deviations from the cohort's mean, such as the tangent form.
constexpr double kMostSumOfDeviations = 0.1;

/// In the correlation of the mean connections with the nearness of their regions. Another atlas or order is offered if
/// it fits better by this much, and reaches twice this.
constexpr double kClearlyBetterFit = 0.15;

/// The AUC by which likeness tells one person's scans from strangers'. It is about 0.95 or more across months, and 0.5
/// for scans that are wrongly paired.
constexpr double kLeastRepeatAuc = 0.65;

}  // namespace cohortex
