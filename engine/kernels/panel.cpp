#include "engine/kernels/panel.h"

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

/// Up to a vector's worth of columns, each of them contiguous.
void packColumns(const float* from, std::ptrdiff_t stride, int count, Panel& panel, int firstLane) {
    const int depth = panel.depth;
    for (int k = 0; k < depth; k += kLanes) {

        Square square;
#pragma GCC unroll 16
        for (int column = 0; column < kLanes; ++column) {
            square.rows[column] = column < count ? loadUpTo(from + column * stride + k, depth - k) : Lanes{};
        }
        square = square.transposed();
#pragma GCC unroll 16
        for (int step = 0; step < kLanes; ++step) {
            store(panel.values[k + step] + firstLane, square.rows[step]);
        }
    }
}

}  // namespace

void Panel::pack(const Product& task, int column) {
    static_assert(kPanelDepth % kLanes == 0);
    firstColumn = column;
    width = smaller(kPanelWidth, task.columns - column);
    const Operand b = task.b;
    const float* from = b.data + firstDepth * b.rowStride + column * b.columnStride;
    const int steps = depth;
    if (b.columnStride != 1) {
        for (int lane = 0; lane < width; lane += kLanes) {
            packColumns(from + lane * b.columnStride, b.columnStride, width - lane, *this, lane);
        }
    } else if (width == kPanelWidth) {
        for (int k = 0; k < steps; ++k) {
            store(values[k], load(from + k * b.rowStride));
            store(values[k] + kLanes, load(from + k * b.rowStride + kLanes));
        }
    } else {
        const int last = (width - 1) / kLanes * kLanes;
        const int count = width - last;
        for (int k = 0; k < steps; ++k) {
            if (last > 0) {
                store(values[k], load(from + k * b.rowStride));
            }
            store(values[k] + last, loadPart(from + k * b.rowStride + last, count));
        }
    }
}

}  // namespace cohortex::kernels::KERNEL_UNIT
