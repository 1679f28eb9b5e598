#include "engine/core/products.h"

namespace cohortex {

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

void multiplySymmetric(const Factor& a, const Factor& b, MutableMatrixView out) {
    kernels::widest().product(
        {a.rows, b.columns, a.columns, a.operand, b.operand, out.data(), out.outerStride(), false, true});
    mirrorLowerTriangle(out);
}

}  // namespace cohortex
