#include "engine/kernels/lanes.h"

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

constexpr int kRowsAtOnce = 4;

/// Past the last row it repeats that one, so that every row is summed in the same way.
void nextRows(const Rows& rows, int first, const float** starts) {
    for (int row = 0; row < kRowsAtOnce; ++row) {
        starts[row] = rows.data + rows.width * rows.chosen[smaller(first + row, rows.count - 1)];
    }
}

}  // namespace

void rowDots(const Rows& rows, const float* vector, float* out, std::ptrdiff_t stride) {
    const std::ptrdiff_t whole = rows.width / kLanes * kLanes;
    for (int first = 0; first < rows.count; first += kRowsAtOnce) {
        const float* starts[kRowsAtOnce];
        nextRows(rows, first, starts);
        Lanes sums[kRowsAtOnce] = {};
        for (std::ptrdiff_t column = 0; column < whole; column += kLanes) {
            for (int row = 0; row < kRowsAtOnce; ++row) {
                sums[row] += load(starts[row] + column) * load(vector + column);
            }
        }
        for (int row = 0; row < smaller(kRowsAtOnce, rows.count - first); ++row) {
            float sum = 0;
            for (int lane = 0; lane < kLanes; ++lane) {
                sum += sums[row][lane];
            }
            for (std::ptrdiff_t column = whole; column < rows.width; ++column) {
                sum += starts[row][column] * vector[column];
            }
            out[(first + row) * stride] = sum;
        }
    }
}

void rowSum(const Rows& rows, const float* weights, std::ptrdiff_t stride, float* __restrict out) {
    const std::ptrdiff_t width = rows.width;
    std::memset(out, 0, width * sizeof(float));
    for (int first = 0; first < rows.count; first += kRowsAtOnce) {
        const float* starts[kRowsAtOnce];
        nextRows(rows, first, starts);
        float shares[kRowsAtOnce] = {};
        for (int row = 0; row < smaller(kRowsAtOnce, rows.count - first); ++row) {
            shares[row] = weights[(first + row) * stride];
        }
        for (std::ptrdiff_t column = 0; column < width; ++column) {
            for (int row = 0; row < kRowsAtOnce; ++row) {
                out[column] += shares[row] * starts[row][column];
            }
        }
    }
}

}  // namespace cohortex::kernels::KERNEL_UNIT
