#pragma once

#include <Eigen/Core>

namespace cohortex {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using RowVector = Eigen::RowVectorXf;
using MatrixView = Eigen::Ref<const Matrix>;
using MutableMatrixView = Eigen::Ref<Matrix>;

}  // namespace cohortex
