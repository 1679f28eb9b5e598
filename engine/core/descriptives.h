#pragma once

#include "engine/core/estimate.h"

#include <Eigen/Core>

#include <array>
#include <cmath>
#include <vector>

namespace cohortex {

/// Of at least one value.
double median(std::vector<double> values);

/// Of the values that are not NaN.
Estimate meanAndDeviation(std::vector<double> values);

/// Each value's rank less the mean rank; ties share theirs.
Eigen::VectorXd centredRanks(const std::vector<double>& values);

/// The least and the largest known value, rounded outwards so that neither is anybody's own. NaN if none is known.
std::array<double, 2> roundedRange(std::vector<double> values);

/// Pearson's r over the pairs that lack neither value: 0 if one side does not vary, and NaN if there are under three.
double correlation(const std::vector<double>& first, const std::vector<double>& second);

/// Evens out weights, of which a few are far larger than the rest.
inline float signedRoot(float value) {
    return std::copysign(std::sqrt(std::abs(value)), value);
}

/// A row or a column as a list.
template <typename Dense>
std::vector<double> listOf(const Dense& values) {
    return {values.begin(), values.end()};
}

}  // namespace cohortex
