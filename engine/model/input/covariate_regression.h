#pragma once

#include "engine/cohort/covariate_coding.h"

namespace cohortex {

/// Removes from every edge what the covariates, but for the site, predict of it by least squares.
class CovariateRegression {
public:
    CovariateRegression() = default;
    CovariateRegression(const Matrix& edges, std::span<const Observation> training, const std::vector<int>& units);

    void apply(Matrix& edges, std::span<const Observation> observations) const;
    Texts lacks(const Observation& observation) const { return coding_.lacks(observation); }

    void fields(auto& field) {
        field("coding", coding_);
        field("slopes", slopes_);
    }

private:
    CovariateCoding coding_;
    Matrix slopes_;  ///< Covariates x edges.
};

}  // namespace cohortex
