#pragma once

#include "engine/core/matrix.h"

#include <functional>

// Products run on the widest vector unit of the CPU, and give the same bits for any number of threads.
// Eigen's own products use the baseline unit, and its decompositions are slow to compile, so both go through here.
namespace cohortex {

/// a b
Matrix product(const MatrixView& a, const MatrixView& b);

/// a^T b: the dot products of columns.
Matrix columnProducts(const MatrixView& a, const MatrixView& b);

/// a b^T: the dot products of rows.
Matrix rowProducts(const MatrixView& a, const MatrixView& b);

/// a a^T
Matrix rowProducts(const MatrixView& a);

struct Spectrum {
    RowVector values;  ///< Largest first.
    Matrix vectors;    ///< One per row, with its entry of largest magnitude positive.
};

Spectrum symmetricSpectrum(const MatrixView& symmetric);

/// The first `count` of it, by Lanczos's method: for a large matrix, far sooner and nearly as well.
Spectrum leadingSpectrum(const MatrixView& symmetric, int count);

/// Whether every eigenvalue exceeds `bound`.
bool spectrumExceeds(const MatrixView& symmetric, float bound);

/// A symmetric matrix with `function` applied to its eigenvalues: its logarithm, inverse or root.
Matrix mapEigenvalues(const MatrixView& symmetric, const std::function<float(float)>& function);

/// x in a x = b, for a symmetric and positive definite.
Eigen::MatrixXd solvePositiveDefinite(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

/// The x of least norm that minimises |a x - b|; columns of a may be collinear.
Eigen::MatrixXd solveLeastSquares(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

}  // namespace cohortex
