#pragma once

#include "engine/model/input/covariate_coding.h"

namespace cohortex {

/// Removes from every edge what age, sex and motion predict of it by least squares.
class CovariateRegression {
public:
    CovariateRegression(const Matrix& edges, std::span<const Observation> training);
    explicit CovariateRegression(const Record& record);

    void apply(Matrix& edges, std::span<const Observation> observations) const;
    Record record() const;

private:
    CovariateCoding coding_;
    Matrix slopes_;  ///< Covariates x edges.
};

}  // namespace cohortex
