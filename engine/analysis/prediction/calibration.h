#pragma once

#include "engine/analysis/statistics/target.h"
#include "engine/core/estimate.h"
#include "engine/core/fields.h"

#include <array>

namespace cohortex {

/// Platt's logistic curve from the score for one group to its probability.
struct LogisticCurve {
    double slope = 0;
    double intercept = 0;
    /// Estimates of the 2 x 2 covariance of the intercept and the slope, each scaled to give a 95% interval.
    std::vector<Eigen::MatrixXd> covariances;

    void fields(auto& field) {
        field("slope", slope);
        field("intercept", intercept);
        field("covariances", covariances);
    }
};

/// What a model's scores mean, learned from people whom it had not seen. It holds nobody's own score.
struct Calibration {
    std::vector<LogisticCurve> curves;  ///< For each group against the others.
    double halfWidth = 0;               ///< 95% of the predictions of a continuous target missed by no more.
    Matrix histogram;                   ///< Groups x bins: how many people had each score for the positive group.
    std::array<double, 2> range{};      ///< Of those bins.

    /// From one person's score for each group; they add up to 1.
    std::vector<double> probabilities(const RowVector& scores) const;

    /// With the interval that the number of people behind the curve allows, if that is known.
    Estimate probability(const RowVector& scores, int group) const;
    bool hasIntervals() const { return !curves.front().covariances.empty(); }

    void fields(auto& field) {
        field("curves", curves);
        field("halfWidth", halfWidth);
        field("histogram", histogram);
        field("range", range);
    }
    void checkStored() const;
};

/// `scores` is subjects x groups, each row from a model that never saw that subject, or NaN. A score that does not rise
/// with its group gets a flat curve, at the group's share of the subjects. Subjects of one cluster, such as a family or
/// a site, do not count as independent.
Calibration fitCalibration(const Matrix& scores, const Target& target, const std::vector<int>& clusters);

}  // namespace cohortex
