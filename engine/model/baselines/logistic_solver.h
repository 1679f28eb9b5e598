#pragma once

#include "engine/core/job.h"
#include "engine/model/sample.h"

namespace cohortex {

// The weights of a regression are a sum of the subjects' features, so they are held as its coefficients. The solver
// then needs the features only to multiply by the kernel, the subjects' dot products. Matrices are groups x subjects.
// For a score there is one row, the link is the identity, and so the regression is a ridge regression.

/// Rows of coefficients times the kernel.
using KernelProduct = std::function<Matrix(const MatrixView& rows)>;

struct DualPoint {
    Matrix coefficients;
    Matrix products;  ///< The coefficients times the kernel.
    Eigen::VectorXf intercepts;

    Matrix logits() const { return products.colwise() + intercepts; }
};

struct LogisticProblem {
    std::span<const int> fitted;  ///< The logits of the other subjects come along for free.
    double regularisation;
};

/// Conjugate gradients on all the problems side by side, so that one pass over the kernel serves them all.
std::vector<DualPoint> solveLogistic(const KernelProduct& kernel, const TrainingSet& training,
                                     const std::vector<LogisticProblem>& problems, double tolerance, const Job& job);

void softmaxColumns(Matrix& logits);

}  // namespace cohortex
