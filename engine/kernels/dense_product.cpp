#include "engine/kernels/panel.h"

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

/// It sets the order of the sums, and so the last digits of the correlations that a cohort's fingerprint covers.
constexpr int kPanelDepth = 192;

}  // namespace

void multiplyPanel(const Product& task, Panel& panel) {
    forEachTile(task, panel, [&]<int Rows, int Vectors>(int row) {
        Tile<Rows, Vectors> tile;
        tile.addProducts(leftOperandAt(task, panel, row), panel, 0);
        tile.write(task, panel, row);
    });
}

void denseProduct(const Product& task) {
#if KERNEL_LANES == 16
    if (task.rounding == Rounding::Overall && multiplyInPairs(task)) {
        return;
    }
#endif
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
