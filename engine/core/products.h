#pragma once

#include "engine/core/matrix.h"
#include "engine/kernels/kernels.h"

// Products into the caller's memory and on the caller's thread, for work that must not allocate.
namespace cohortex {

/// A matrix or a block of one, as the kernels take it.
struct Factor {
    int rows;
    int columns;
    kernels::Operand operand;

    Factor transposed() const { return {columns, rows, {operand.data, operand.columnStride, operand.rowStride}}; }

    Factor middleRows(int first, int count) const {
        return {count, columns, {operand.data + first * operand.rowStride, operand.rowStride, operand.columnStride}};
    }
};

template <typename Dense>
Factor factor(const Dense& matrix) {
    return {static_cast<int>(matrix.rows()),
            static_cast<int>(matrix.cols()),
            {matrix.data(), matrix.rowStride(), matrix.colStride()}};
}

enum class Write { Replace, Add };

inline void multiply(const Factor& a, const Factor& b, MutableMatrixView out, Write write = Write::Replace,
                     kernels::Upcoming upcoming = {}) {
    kernels::widest().product({a.rows, b.columns, a.columns, a.operand, b.operand, out.data(), out.outerStride(),
                               write == Write::Add, false, upcoming});
}

/// Copies what is below the diagonal to its place above.
void mirrorLowerTriangle(MutableMatrixView square);

/// May leave what lies above the diagonal unwritten. `out` has at least as many rows as columns.
void multiplyLowerHalf(const Factor& a, const Factor& b, MutableMatrixView out, Write write);

/// For a product that is known to be symmetric, in little over half the time.
void multiplySymmetric(const Factor& a, const Factor& b, const MutableMatrixView& out);

/// One row of `rows`, seen as a matrix with `height` rows.
inline Eigen::Map<Matrix> unflattened(Matrix& rows, Eigen::Index row, Eigen::Index height) {
    return {rows.row(row).data(), height, rows.cols() / height};
}

inline Eigen::Map<const Matrix> unflattened(const Matrix& rows, Eigen::Index row, Eigen::Index height) {
    return {rows.row(row).data(), height, rows.cols() / height};
}

}  // namespace cohortex
