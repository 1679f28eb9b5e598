#pragma once

#include "engine/core/matrix.h"

#include <span>

namespace cohortex {

// Sums of many floats, taken in double precision. Eigen's casts do not vectorise.

double exactSquaredNorm(const Matrix& matrix);

/// Writes (value - mean) / length for each of the values.
void standardise(std::span<const double> values, double mean, double length, float* scaled);

/// The mean of rows in which NaN marks a missing value. It is 0 where no row has one.
class PresentMean {
public:
    explicit PresentMean(Eigen::Index size) : sums_(Eigen::RowVectorXd::Zero(size)), missing_(sums_) {}

    void add(const Eigen::Ref<const RowVector>& row);
    RowVector value() const;

private:
    Eigen::RowVectorXd sums_;
    Eigen::RowVectorXd missing_;
    double rows_ = 0;
};

}  // namespace cohortex
