#pragma once

#include <Eigen/Core>

namespace cohortex {

/// Least squares on some columns, which may be collinear. Whatever regresses covariates out goes through it.
class Projection {
public:
    /// People x terms. A column that the earlier ones account for is left out.
    explicit Projection(const Eigen::MatrixXd& columns);

    /// People x rank: orthonormal columns that span the terms, in their order.
    const Eigen::MatrixXd& basis() const { return basis_; }
    int rank() const { return static_cast<int>(basis_.cols()); }

    /// Terms x rank: turns weights on the basis into weights on the terms.
    const Eigen::MatrixXd& termWeights() const { return termWeights_; }

    /// What the terms leave of each column.
    Eigen::MatrixXd residuals(const Eigen::MatrixXd& values) const;

    /// How far each person's own value moves their fitted one, from 0 to 1.
    Eigen::ArrayXd leverages() const { return basis_.rowwise().squaredNorm(); }

private:
    Eigen::MatrixXd basis_;
    Eigen::MatrixXd termWeights_;
};

/// The columns of `left`, then those of `right`.
Eigen::MatrixXd sideBySide(Eigen::MatrixXd left, const Eigen::MatrixXd& right);

}  // namespace cohortex
