#pragma once

#include <Eigen/Core>
#include <vector>

namespace cohortex {

/// Replaces the rows that lie between the `kept` ones (at least four, rising) by a not-a-knot cubic spline.
void interpolateGaps(Eigen::MatrixXd& series, const std::vector<int>& kept);

}  // namespace cohortex
