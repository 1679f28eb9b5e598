#include "engine/model/comparison.h"

#include "engine/core/linear_algebra.h"

namespace cohortex {

Matrix Comparison::operator()(const Embeddings& a, const Embeddings& b) const {
    if (weights.size() == 0) {
        Matrix squares = -2 * rowProducts(a.values, b.values);
        squares.colwise() += a.values.rowwise().squaredNorm();
        squares.rowwise() += b.values.rowwise().squaredNorm().transpose();
        return 1 - squares.array().max(0).sqrt();
    }
    Matrix similarity = rowProducts(Matrix(a.values * weights.row(0).asDiagonal()), b.values);
    similarity.array() += offset;
    for (int row = 0; row < similarity.rows() && siteWeight != 0; ++row) {
        for (int column = 0; column < similarity.cols(); ++column) {
            similarity(row, column) += a.sites[row] == b.sites[column] ? siteWeight : 0;
        }
    }
    return similarity;
}

}  // namespace cohortex
