#pragma once

#include "engine/analysis/statistics/measurement.h"
#include "engine/cohort/scan.h"
#include "engine/core/projection.h"

#include <span>

namespace cohortex {

/// What is removed from two variables before they are correlated: each site's mean, and perhaps the covariates.
class Nuisance {
public:
    /// `sites` numbers each subject's site. With 30 people or more, a quantity enters with its rank and the square of
    /// that too, since neither age nor motion acts along a straight line.
    explicit Nuisance(const std::vector<int>& sites, std::span<const Observation> observations = {});

    /// Unknown if too few people are left over. If the nuisance leaves nothing of `truth`, it is `whenExplained`.
    Measurement correlation(const Eigen::VectorXd& output, const Eigen::VectorXd& truth,
                            double whenExplained = kUnknown) const;

private:
    Projection projection_;
};

}  // namespace cohortex
