#include "engine/kernels/panel.h"

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

/// Writes up to `Vectors` vectors of the result. With nothing to share a panel, packing one would take longer than
/// using it. The sums have the same order as in a panel.
template <int Vectors>
void multiplyOneRow(const Product& task, int column) {
    const int width = task.columns - column;
    for (int first = 0; first < task.depth; first += kPanelDepth) {
        Lanes sums[Vectors] = {};
        for (int k = first; k < smaller(first + kPanelDepth, task.depth); ++k) {
            const float* from = task.b.data + k * task.b.rowStride + column;
#pragma GCC unroll 8
            for (int vector = 0; vector < Vectors; ++vector) {
                sums[vector] += task.a.data[k * task.a.columnStride] *
                                loadUpTo(from + vector * kLanes, Vectors > 1 ? kLanes : width);
            }
        }
#pragma GCC unroll 8
        for (int vector = 0; vector < Vectors; ++vector) {
            float* to = task.out + column + vector * kLanes;
            storeUpTo(to, task.accumulate || first > 0 ? loadUpTo(to, width) + sums[vector] : sums[vector], width);
        }
    }
}

void multiplyPanel(const Product& task, Panel& panel) {
    forEachTile(task, panel, [&]<int Rows, int Vectors>(int row) {
        Tile<Rows, Vectors> tile;
        tile.addProducts(leftOperandAt(task, panel, row), panel);
        tile.write(task, panel, row);
    });
}

}  // namespace

void denseProduct(const Product& task) {
    if (task.rows == 1 && task.depth > 0 && task.b.columnStride == 1) {
        constexpr int vectors = 8;
        int column = 0;
        for (; column + vectors * kLanes <= task.columns; column += vectors * kLanes) {
            multiplyOneRow<vectors>(task, column);
        }
        for (; column < task.columns; column += kLanes) {
            multiplyOneRow<1>(task, column);
        }
        return;
    }
    Panel panel;
    panel.unfetched = task.upcoming;
    panel.firstDepth = 0;
    do {  // Once even with no depth, which clears the result.
        panel.depth = smaller(kPanelDepth, task.depth - panel.firstDepth);
        for (int column = 0; column < task.columns; column += kPanelWidth) {
            panel.pack(task, column);
            multiplyPanel(task, panel);
        }
        panel.firstDepth += kPanelDepth;
    } while (panel.firstDepth < task.depth);
}

}  // namespace cohortex::kernels::KERNEL_UNIT
