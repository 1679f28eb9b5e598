#pragma once

#include "engine/kernels/lanes.h"

namespace cohortex::kernels::KERNEL_UNIT {

constexpr int kTileRows = kLanes == 16 ? 8 : 6;  // With two vectors a row, a tile stays in the registers.
constexpr int kPanelWidth = 2 * kLanes;
constexpr int kPanelDepth = 192;  // A panel stays in the first-level cache.

/// A block of a product's right operand, made contiguous and padded with zeros to whole vectors.
struct Panel {
    int firstDepth;
    int depth;
    int firstColumn;
    int width;
    Upcoming unfetched;
    alignas(64) float values[kPanelDepth][kPanelWidth];

    /// Takes the columns from `column` on, at the depths that are set.
    void pack(const Product& task, int column);

    /// As much as can arrive while one tile is computed.
    void fetchAhead() {
        constexpr int lines = 16;
        for (int line = 0; line < lines && unfetched.end - unfetched.begin >= kWidestVector; ++line) {
            __builtin_prefetch(unfetched.begin, 0, 2);
            unfetched.begin += kWidestVector;
        }
    }

    Lanes at(int k, int vector) const { return load(values[k] + vector * kLanes); }
};

/// Some rows of the result, across one panel.
template <int Rows, int Vectors>
struct Tile {
    Lanes sums[Rows][Vectors] = {};

    template <typename Visit>
    [[gnu::always_inline]] void forEach(const Visit& visit) {
#pragma GCC unroll 8
        for (int row = 0; row < Rows; ++row) {
#pragma GCC unroll 2
            for (int vector = 0; vector < Vectors; ++vector) {
                visit(sums[row][vector], row, vector);
            }
        }
    }

    /// `a` is the left operand at the tile's first row and the panel's first depth.
    [[gnu::always_inline]] void addProducts(const Operand& a, const Panel& panel) {
        const float* column = a.data;
        for (int k = 0; k < panel.depth; ++k, column += a.columnStride) {
            forEach([&](Lanes& sum, int row, int vector) { sum += column[row * a.rowStride] * panel.at(k, vector); });
        }
    }

    [[gnu::always_inline]] void write(const Product& task, const Panel& panel, int firstRow) {
        const bool accumulate = task.accumulate || panel.firstDepth > 0;
        const int lastCount = panel.width - (Vectors - 1) * kLanes;
        const std::ptrdiff_t stride = task.outStride;
        float* out = task.out + firstRow * stride + panel.firstColumn;
        forEach([&](Lanes& sum, int row, int vector) {
            float* to = out + row * stride + vector * kLanes;
            if (vector < Vectors - 1 || lastCount >= kLanes) {
                store(to, accumulate ? load(to) + sum : sum);
            } else {
                storePart(to, accumulate ? loadPart(to, lastCount) + sum : sum, lastCount);
            }
        });
    }
};

inline Operand leftOperandAt(const Product& task, const Panel& panel, int row) {
    const Operand& a = task.a;
    return {a.data + row * a.rowStride + panel.firstDepth * a.columnStride, a.rowStride, a.columnStride};
}

template <int Rows, int Vectors, typename Work>
void coverRows(int row, int end, Panel& panel, const Work& work) {
    for (; row + Rows <= end; row += Rows) {
        panel.fetchAhead();
        work.template operator()<Rows, Vectors>(row);
    }
    if constexpr (Rows > 1) {
        coverRows<Rows - 1, Vectors>(row, end, panel, work);
    }
}

/// Calls work<Rows, Vectors>(first row) for each tile that the result needs of this panel.
template <typename Work>
void forEachTile(const Product& task, Panel& panel, const Work& work) {
    const int first = task.lowerHalf ? panel.firstColumn : 0;
    // These rows need only the panel's first vector.
    const int narrow = panel.width <= kLanes ? task.rows : task.lowerHalf ? first + kLanes : first;
    coverRows<kTileRows, 1>(first, narrow, panel, work);
    coverRows<kTileRows, 2>(narrow, task.rows, panel, work);
}

}  // namespace cohortex::kernels::KERNEL_UNIT
