#include "engine/kernels/lanes.h"

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

const float* rowOf(const Triangle& lower, std::ptrdiff_t row) {
    return lower.data + (lower.stride == Triangle::kPacked ? row * (row + 1) / 2 : row * lower.stride);
}

/// Of `height` rows and `width` columns, which are whole vectors but at the rim.
[[gnu::always_inline]] inline Square squareAt(const Triangle& lower, int row, int column, int height, int width) {
    Square square = {};
#pragma GCC unroll 16
    for (int line = 0; line < kLanes; ++line) {
        if (line < height) {
            square.rows[line] = loadUpTo(rowOf(lower, row + line) + column, width);
        }
    }
    return square;
}

[[gnu::always_inline]] inline void storeSquare(float* to, std::ptrdiff_t stride, const Square& square, int height,
                                               int width) {
#pragma GCC unroll 16
    for (int line = 0; line < kLanes; ++line) {
        if (line < height) {
            storeUpTo(to + line * stride, square.rows[line], width);
        }
    }
}

template <int... Lane>
Lanes laneNumbers(std::integer_sequence<int, Lane...> /*lanes*/) {
    return Lanes{Lane...};
}

void fillDiagonalSquare(const Triangle& lower, int row, float* to, std::ptrdiff_t stride) {
    const int side = smaller(kLanes, lower.size - row);
    const Square given = squareAt(lower, row, row, side, side);
    Square square = given.transposed();
#pragma GCC unroll 16
    for (int line = 0; line < kLanes; ++line) {
        const auto below = laneNumbers(std::make_integer_sequence<int, kLanes>()) < static_cast<float>(line);
        square.rows[line] = below ? given.rows[line] : square.rows[line];
    }
    storeSquare(to, stride, square, side, side);
}

}  // namespace

void fillSymmetric(const Triangle& given, int firstRow, int endRow, float* out, std::ptrdiff_t stride) {
    const Triangle lower = given;  // A copy, which the stores below cannot alias.
    // Stores are quickest along a few rows at a time. From the bottom up, what they mirror is in the cache already.
    for (int row = (endRow + kLanes - 1) / kLanes * kLanes - kLanes; row >= firstRow; row -= kLanes) {
        float* strip = out + (row - firstRow) * stride;
        for (int line = row; lower.data != out && line < smaller(row + kLanes, lower.size); ++line) {
            const float* from = rowOf(lower, line);
            for (int column = 0; column < row; column += kLanes) {
                store(strip + (line - row) * stride + column, load(from + column));
            }
        }

        fillDiagonalSquare(lower, row, strip + row, stride);
        int column = row + kLanes;
        for (; column + kLanes <= lower.size; column += kLanes) {
            storeSquare(strip + column, stride, squareAt(lower, column, row, kLanes, kLanes).transposed(), kLanes,
                        kLanes);
        }
        if (const int rim = lower.size - column; rim > 0) {
            storeSquare(strip + column, stride, squareAt(lower, column, row, rim, kLanes).transposed(), kLanes, rim);
        }
    }
}

}  // namespace cohortex::kernels::KERNEL_UNIT
