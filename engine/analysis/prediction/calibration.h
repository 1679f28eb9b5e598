#pragma once

#include "engine/core/matrix.h"

#include <vector>

namespace cohortex {

/// Platt's logistic curve from a score to a probability, for each group against the others.
struct Calibration {
    std::vector<double> slopes;
    std::vector<double> intercepts;

    /// From one person's score for each group; they add up to 1.
    std::vector<double> probabilities(const RowVector& scores) const;
};

/// `scores` is subjects x groups, each row from a model that never saw that subject. A score that does not rise with
/// its group gets a flat curve, at the group's share of the subjects.
Calibration fitCalibration(const Matrix& scores, const std::vector<int>& groups);

}  // namespace cohortex
