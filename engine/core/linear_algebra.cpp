#include "engine/core/linear_algebra.h"

#include "engine/core/parallel.h"
#include "engine/core/products.h"

#include <Eigen/Eigenvalues>

namespace cohortex {
namespace {

/// Each element is summed in one order whatever the blocks, so sharing rows between threads changes no bit.
Matrix sharedProduct(const Factor& a, const Factor& b) {
    constexpr int blockRows = 256;
    Matrix result(a.rows, b.columns);
    parallelFor((a.rows + blockRows - 1) / blockRows, [&](int block) {
        Factor rows = a;
        rows.rows = std::min(blockRows, a.rows - block * blockRows);
        rows.operand.data += a.operand.rowStride * block * blockRows;
        multiply(rows, b, result.middleRows(block * blockRows, rows.rows));
    });
    return result;
}

}  // namespace

Matrix product(const MatrixView& a, const MatrixView& b) {
    return sharedProduct(factor(a), factor(b));
}

Matrix columnProducts(const MatrixView& a, const MatrixView& b) {
    return sharedProduct(factor(a).transposed(), factor(b));
}

Matrix rowProducts(const MatrixView& a, const MatrixView& b) {
    return sharedProduct(factor(a), factor(b).transposed());
}

Spectrum symmetricSpectrum(const MatrixView& symmetric) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver{Eigen::MatrixXf(symmetric)};
    Spectrum spectrum{solver.eigenvalues().reverse().transpose(),
                      solver.eigenvectors().rowwise().reverse().transpose()};
    for (auto vector : spectrum.vectors.rowwise()) {
        if (vector.maxCoeff() < -vector.minCoeff()) {
            vector *= -1;
        }
    }
    return spectrum;
}

Matrix mapEigenvalues(const MatrixView& symmetric, const std::function<float(float)>& function) {
    const Spectrum spectrum = symmetricSpectrum(symmetric);
    const Matrix scaled = spectrum.values.unaryExpr(function).asDiagonal() * spectrum.vectors;
    return columnProducts(spectrum.vectors, scaled);
}

}  // namespace cohortex
