#pragma once

#include "engine/cohort/covariate_coding.h"

namespace cohortex {

/// Removes from every edge what the covariates, but for the site, predict of it by least squares.
class CovariateRegression {
public:
    CovariateRegression(const Matrix& edges, std::span<const Observation> training);
    explicit CovariateRegression(const Record& record);

    void apply(Matrix& edges, std::span<const Observation> observations) const;
    Texts lacks(const Observation& observation) const { return design_.lacks(observation); }

    Record record() const;

private:
    CovariateCoding design_;
    Matrix slopes_;  ///< Covariates x edges.
};

}  // namespace cohortex
