#include "engine/core/linear_algebra.h"

#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include "engine/core/random.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace cohortex {
namespace {

/// Each element is summed in one order whatever the blocks, so sharing rows between threads changes no bit.
Matrix sharedProduct(const Factor& a, const Factor& b) {
    constexpr int blockRows = 256;
    Matrix result(a.rows, b.columns);
    parallelFor((a.rows + blockRows - 1) / blockRows, [&](int block) {
        const Factor rows = a.middleRows(block * blockRows, std::min(blockRows, a.rows - block * blockRows));
        multiply(rows, b, result.middleRows(block * blockRows, rows.rows));
    });
    return result;
}

void turnLargestEntriesPositive(Matrix& vectors) {
    for (auto vector : vectors.rowwise()) {
        if (vector.maxCoeff() < -vector.minCoeff()) {
            vector *= -1;
        }
    }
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

Matrix rowProducts(const MatrixView& a) {
    constexpr int blockRows = 128;
    const Factor all = factor(a);
    Matrix result(all.rows, all.rows);
    parallelFor((all.rows + blockRows - 1) / blockRows, [&](int block) {
        const int first = block * blockRows;
        const int width = std::min(blockRows, all.rows - first);
        multiply(all.middleRows(first, all.rows - first), all.middleRows(first, width).transposed(),
                 result.block(first, first, all.rows - first, width));
    });
    mirrorLowerTriangle(result);
    return result;
}

Spectrum symmetricSpectrum(const MatrixView& symmetric) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver{Eigen::MatrixXf(symmetric)};
    Spectrum spectrum{solver.eigenvalues().reverse().transpose(),
                      solver.eigenvectors().rowwise().reverse().transpose()};
    turnLargestEntriesPositive(spectrum.vectors);
    return spectrum;
}

Spectrum leadingSpectrum(const MatrixView& symmetric, int count) {
    const Eigen::Index size = symmetric.rows();
    const Eigen::Index steps = std::min<Eigen::Index>(size, 36 + 2 * count);
    Random random(1);
    Matrix basis(steps, size);
    Matrix images(steps, size);
    RowVector next = RowVector::Zero(size);
    for (Eigen::Index step = 0; step < steps; ++step) {
        const auto leaveSpan = [&] { next -= next * basis.topRows(step).transpose() * basis.topRows(step); };
        const float length = next.norm();
        leaveSpan();
        if (next.norm() <= 1e-4F * length) {
            // A matrix of low rank soon gives no new direction.
            std::ranges::generate(next, [&] { return static_cast<float>(random.normal()); });
            leaveSpan();
        }
        leaveSpan();
        basis.row(step) = next.normalized();
        images.row(step) = next = (symmetric * basis.row(step).transpose()).transpose();
    }
    const Spectrum inBasis = symmetricSpectrum(rowProducts(basis, images));
    Spectrum spectrum{inBasis.values.head(count), product(inBasis.vectors.topRows(count), basis)};
    turnLargestEntriesPositive(spectrum.vectors);
    return spectrum;
}

bool spectrumExceeds(const MatrixView& symmetric, float bound) {
    Eigen::MatrixXf shifted = symmetric.transpose();
    shifted.diagonal().array() -= bound;
    return Eigen::LLT<Eigen::Ref<Eigen::MatrixXf>>(shifted).info() == Eigen::Success;
}

Matrix mapEigenvalues(const MatrixView& symmetric, const std::function<float(float)>& function) {
    const Spectrum spectrum = symmetricSpectrum(symmetric);
    const Matrix scaled = spectrum.values.unaryExpr(function).asDiagonal() * spectrum.vectors;
    return columnProducts(spectrum.vectors, scaled);
}

}  // namespace cohortex
