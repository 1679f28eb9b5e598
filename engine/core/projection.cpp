#include "engine/core/projection.h"

namespace cohortex {

Projection::Projection(const Eigen::MatrixXd& columns)
    : basis_(columns.rows(), columns.cols()), termWeights_(columns.cols(), columns.cols()) {
    // Of a column's length. Rounding to single precision leaves less than this.
    constexpr double kNothingLeft = 1e-5;
    Eigen::Index rank = 0;
    for (Eigen::Index term = 0; term < columns.cols(); ++term) {
        Eigen::VectorXd left = columns.col(term);
        Eigen::VectorXd weights = Eigen::VectorXd::Unit(columns.cols(), term);
        for (Eigen::Index earlier = 0; earlier < rank; ++earlier) {
            const double shared = basis_.col(earlier).dot(left);
            left -= shared * basis_.col(earlier);
            weights -= shared * termWeights_.col(earlier);
        }
        if (const double length = left.norm(); length > kNothingLeft * columns.col(term).norm()) {
            basis_.col(rank) = left / length;
            termWeights_.col(rank++) = weights / length;
        }
    }
    basis_.conservativeResize(Eigen::NoChange, rank);
    termWeights_.conservativeResize(Eigen::NoChange, rank);
}

Eigen::MatrixXd Projection::residuals(const Eigen::MatrixXd& values) const {
    return values - basis_ * (basis_.transpose() * values);
}

Eigen::MatrixXd sideBySide(Eigen::MatrixXd left, const Eigen::MatrixXd& right) {
    left.conservativeResize(right.rows(), left.cols() + right.cols());
    left.rightCols(right.cols()) = right;
    return left;
}

}  // namespace cohortex
