#include "engine/model/input/edge_vector.h"

#include <algorithm>

namespace cohortex {

void packEdges(const MatrixView& symmetric, Eigen::Ref<RowVector> edges) {
    for (Eigen::Index row = 0; row < symmetric.rows(); ++row) {
        edges.segment(edgeVectorSize(row), row + 1) = symmetric.row(row).head(row + 1);
    }
}

void unpackEdges(const Eigen::Ref<const RowVector>& edges, MutableMatrixView symmetric) {
    const Eigen::Index regions = symmetric.rows();
    for (Eigen::Index row = 0; row < regions; ++row) {
        std::copy_n(edges.data() + edgeVectorSize(row), row + 1, &symmetric(row, 0));
    }
    mirrorLowerTriangle(symmetric);
}

[[gnu::flatten]] void mirrorLowerTriangle(MutableMatrixView square) {
    // Tiles of 4 x 4 are transposed in registers; the rim and the diagonal's tiles go one number at a time.
    constexpr int side = 4;
    const Eigen::Index tiled = square.rows() / side * side;
    for (Eigen::Index row = 0; row < tiled; row += side) {
        for (Eigen::Index column = 0; column < row; column += side) {
            Eigen::Matrix<float, side, side, Eigen::RowMajor> tile = square.block<side, side>(row, column);
            tile.transposeInPlace();
            square.block<side, side>(column, row) = tile;
        }
    }
    for (Eigen::Index row = 0; row < square.rows(); ++row) {
        for (Eigen::Index column = row < tiled ? row / side * side : 0; column < row; ++column) {
            square(column, row) = square(row, column);
        }
    }
}

}  // namespace cohortex
