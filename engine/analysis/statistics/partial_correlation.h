#pragma once

#include "engine/analysis/statistics/measurement.h"
#include "engine/cohort/scan.h"

#include <span>

namespace cohortex {

/// What is removed from two variables before they are correlated: each site's mean, and perhaps the covariates.
class Nuisance {
public:
    /// A site for each subject, numbered from 0.
    explicit Nuisance(std::vector<int> sites);

    /// With 30 people or more, a measure enters with its rank and the square of that too, since neither age nor motion
    /// acts along a straight line.
    Nuisance(std::vector<int> sites, std::span<const Observation> observations);

    /// Unknown if too few people are left over. If the nuisance leaves nothing of `truth`, it is `whenExplained`.
    Measurement correlation(const Eigen::VectorXd& output, const Eigen::VectorXd& truth,
                            double whenExplained = kUnknown) const;

private:
    void addTerm(const Eigen::VectorXd& values);
    Eigen::VectorXd residual(Eigen::VectorXd values) const;

    std::vector<int> sites_;
    Eigen::VectorXd siteSizes_;
    std::vector<Eigen::VectorXd> terms_;  ///< Orthonormal, and 0 on average at every site.
    Eigen::ArrayXd leverages_;
};

}  // namespace cohortex
