#include "engine/core/linear_algebra.h"

#include <Eigen/Cholesky>
#include <Eigen/QR>

namespace cohortex {

Eigen::MatrixXd solvePositiveDefinite(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
    return a.ldlt().solve(b);
}

Eigen::MatrixXd solveLeastSquares(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
    return a.completeOrthogonalDecomposition().solve(b);
}

}  // namespace cohortex
