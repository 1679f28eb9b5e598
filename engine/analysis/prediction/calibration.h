#pragma once

#include "engine/core/estimate.h"
#include "engine/core/matrix.h"

#include <array>
#include <vector>

namespace cohortex {

/// Platt's logistic curve from a score to a probability, for each group against the others.
struct Calibration {
    std::vector<double> slopes;
    std::vector<double> intercepts;

    /// For each group, two estimates of the covariance of its intercept and slope, each scaled to give a 95% interval.
    /// Empty if they are not known.
    std::vector<std::array<Eigen::Matrix2d, 2>> spreads;

    /// From one person's score for each group; they add up to 1.
    std::vector<double> probabilities(const RowVector& scores) const;

    /// With the interval that the number of people behind the curve allows.
    Estimate probability(const RowVector& scores, int group) const;
};

/// `scores` is subjects x groups, each row from a model that never saw that subject. A score that does not rise with
/// its group gets a flat curve, at the group's share of the subjects. Subjects of one cluster, such as a family or a
/// site, do not count as independent.
Calibration fitCalibration(const Matrix& scores, const std::vector<int>& groups, const std::vector<int>& clusters);

/// The distance within which 95% of held-out predictions of a score lay from the truth.
double predictionReach(const Eigen::VectorXf& predictions, const std::vector<double>& truths);

}  // namespace cohortex
