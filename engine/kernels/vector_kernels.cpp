#include "engine/kernels/kernels.h"

#include <cstring>
#include <type_traits>

#if KERNEL_LANES == 16
#include <immintrin.h>
#endif

namespace cohortex::kernels {
namespace {

constexpr int kLanes = KERNEL_LANES;
constexpr int kTileRows = kLanes == 16 ? 8 : 6;  // With two vectors a row, a tile stays in the registers.
constexpr int kPanelWidth = 2 * kLanes;
constexpr int kPanelDepth = 192;  // A panel stays in the first-level cache.

using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

Lanes load(const float* from) {
    Lanes value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

void store(float* to, Lanes value) {
    std::memcpy(to, &value, sizeof value);
}

int smaller(int a, int b) {
    return a < b ? a : b;
}

/// A block of the right operand, made contiguous and padded with zeros.
struct Panel {
    int firstDepth;
    int depth;
    int firstColumn;
    int width;
    alignas(64) float values[kPanelDepth][kPanelWidth];
};

/// Packs four columns, each contiguous, transposing them in registers. Returns the depth that it reached.
int packFourColumns(const float* from, std::ptrdiff_t stride, Panel& panel, int column) {
    using Four = float __attribute__((vector_size(4 * sizeof(float))));
    const int whole = panel.depth / 4 * 4;
    for (int k = 0; k < whole; k += 4) {
        Four in[4];
        for (int index = 0; index < 4; ++index) {
            std::memcpy(&in[index], from + index * stride + k, sizeof(Four));
        }
        const Four early[] = {__builtin_shufflevector(in[0], in[1], 0, 4, 1, 5),
                              __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5)};
        const Four late[] = {__builtin_shufflevector(in[0], in[1], 2, 6, 3, 7),
                             __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7)};
        const Four out[] = {__builtin_shufflevector(early[0], early[1], 0, 1, 4, 5),
                            __builtin_shufflevector(early[0], early[1], 2, 3, 6, 7),
                            __builtin_shufflevector(late[0], late[1], 0, 1, 4, 5),
                            __builtin_shufflevector(late[0], late[1], 2, 3, 6, 7)};
        for (int index = 0; index < 4; ++index) {
            std::memcpy(&panel.values[k + index][column], &out[index], sizeof(Four));
        }
    }
    return whole;
}

void pack(const Operand& b, Panel& panel) {
    const float* from = b.data + panel.firstDepth * b.rowStride + panel.firstColumn * b.columnStride;
    if (panel.width < kPanelWidth) {
        std::memset(panel.values, 0, panel.depth * sizeof panel.values[0]);
    }
    if (b.columnStride != 1) {
        int packed = 0;
        for (int column = 0; column < panel.width; ++column) {
            if (column % 4 == 0) {
                const bool four = b.rowStride == 1 && column + 4 <= panel.width;
                packed = four ? packFourColumns(from + column * b.columnStride, b.columnStride, panel, column) : 0;
            }
            for (int k = packed; k < panel.depth; ++k) {
                panel.values[k][column] = from[k * b.rowStride + column * b.columnStride];
            }
        }
    } else if (panel.width == kPanelWidth) {
        for (int k = 0; k < panel.depth; ++k) {
            store(panel.values[k], load(from + k * b.rowStride));
            store(panel.values[k] + kLanes, load(from + k * b.rowStride + kLanes));
        }
    } else {
        for (int k = 0; k < panel.depth; ++k) {
            std::memcpy(panel.values[k], from + k * b.rowStride, panel.width * sizeof(float));
        }
    }
}

#if KERNEL_LANES == 16
void storePart(float* to, Lanes value, int count, bool accumulate) {
    const auto mask = static_cast<__mmask16>((1U << count) - 1);
    _mm512_mask_storeu_ps(to, mask, accumulate ? _mm512_maskz_loadu_ps(mask, to) + value : value);
}
#else
[[gnu::noinline]] void storePart(float* to, Lanes value, int count, bool accumulate) {
    for (int lane = 0; lane < count; ++lane) {
        to[lane] = accumulate ? to[lane] + value[lane] : value[lane];
    }
}
#endif

template <int Rows, int Vectors>
void multiplyTile(const Product& task, const Panel& panel, int firstRow) {
    const std::ptrdiff_t rowStride = task.a.rowStride;
    const std::ptrdiff_t depthStride = task.a.columnStride;
    const float* a = task.a.data + firstRow * rowStride + panel.firstDepth * depthStride;
    Lanes sums[Rows][Vectors] = {};
    for (int k = 0; k < panel.depth; ++k, a += depthStride) {
#pragma GCC unroll 8
        for (int row = 0; row < Rows; ++row) {
#pragma GCC unroll 2
            for (int vector = 0; vector < Vectors; ++vector) {
                sums[row][vector] += a[row * rowStride] * load(panel.values[k] + vector * kLanes);
            }
        }
    }
    const bool accumulate = task.accumulate || panel.firstDepth > 0;
    const int lastCount = panel.width - (Vectors - 1) * kLanes;
    const std::ptrdiff_t outStride = task.outStride;
    float* out = task.out + firstRow * outStride + panel.firstColumn;
#pragma GCC unroll 8
    for (int row = 0; row < Rows; ++row) {
#pragma GCC unroll 2
        for (int vector = 0; vector < Vectors; ++vector) {
            float* to = out + row * outStride + vector * kLanes;
            if (vector < Vectors - 1 || lastCount >= kLanes) {
                store(to, accumulate ? load(to) + sums[row][vector] : sums[row][vector]);
            } else {
                storePart(to, sums[row][vector], lastCount, accumulate);
            }
        }
    }
}

template <int Rows, int Vectors>
void multiplyPanel(const Product& task, const Panel& panel, int row, int end) {
    for (; row + Rows <= end; row += Rows) {
        multiplyTile<Rows, Vectors>(task, panel, row);
    }
    if constexpr (Rows > 1) {
        multiplyPanel<Rows - 1, Vectors>(task, panel, row, end);
    }
}

void denseProduct(const Product& task) {
    Panel panel;
    panel.firstDepth = 0;
    do {  // Once even with no depth, which clears the result.
        panel.depth = smaller(kPanelDepth, task.depth - panel.firstDepth);
        for (panel.firstColumn = 0; panel.firstColumn < task.columns; panel.firstColumn += kPanelWidth) {
            panel.width = smaller(kPanelWidth, task.columns - panel.firstColumn);
            pack(task.b, panel);
            const int first = task.lowerHalf ? panel.firstColumn : 0;
            // These rows need only the panel's first vector.
            const int narrow = panel.width <= kLanes ? task.rows : task.lowerHalf ? first + kLanes : first;
            multiplyPanel<kTileRows, 1>(task, panel, first, narrow);
            multiplyPanel<kTileRows, 2>(task, panel, narrow, task.rows);
        }
        panel.firstDepth += kPanelDepth;
    } while (panel.firstDepth < task.depth);
}

/// Filters `Count` adjacent values of type Value, a vector or one float, in every row.
template <typename Value, int Count>
void filterColumns(const SparseProduct& given, int firstColumn) {
    constexpr int step = std::is_same_v<Value, float> ? 1 : kLanes;
    const SparseProduct task = given;  // A copy, which the stores below cannot alias.
    const auto at = [firstColumn](const Operand& operand, int row, int index) {
        Value value;
        std::memcpy(&value, operand.data + row * operand.rowStride + firstColumn + index * step, sizeof value);
        return value;
    };
    const SparseMatrix& matrix = task.matrix;
    for (int row = 0; row < matrix.rows; ++row) {
        // Two chains of sums hide the latency of the additions.
        Value even[Count] = {};
        Value odd[Count] = {};
        const int end = matrix.rowStarts[row + 1];
        int entry = matrix.rowStarts[row];
        for (; entry + 1 < end; entry += 2) {
            for (int index = 0; index < Count; ++index) {
                even[index] += matrix.values[entry] * at(task.in, matrix.columns[entry], index);
                odd[index] += matrix.values[entry + 1] * at(task.in, matrix.columns[entry + 1], index);
            }
        }
        for (int index = 0; index < Count; ++index) {
            if (entry < end) {
                even[index] += matrix.values[entry] * at(task.in, matrix.columns[entry], index);
            }
            Value result = task.scale * (even[index] + odd[index]);
            if (task.plus.data != nullptr) {
                result += at(task.plus, row, index);
            }
            if (task.minus.data != nullptr) {
                result -= at(task.minus, row, index);
            }
            std::memcpy(task.out + row * task.outStride + firstColumn + index * step, &result, sizeof result);
        }
    }
}

void sparseProduct(const SparseProduct& task) {
    // A last block that would overhang moves left instead, and computes a few columns twice.
    for (int column = 0; column < task.width;) {
        const int left = task.width - column;
        if (left > 2 * kLanes && task.width >= 4 * kLanes) {
            filterColumns<Lanes, 4>(task, smaller(column, task.width - 4 * kLanes));
            column += 4 * kLanes;
        } else if (left > kLanes && task.width >= 2 * kLanes) {
            filterColumns<Lanes, 2>(task, smaller(column, task.width - 2 * kLanes));
            column += 2 * kLanes;
        } else if (task.width >= kLanes) {
            filterColumns<Lanes, 1>(task, smaller(column, task.width - kLanes));
            column += kLanes;
        } else {
            filterColumns<float, 1>(task, column++);
        }
    }
}

constexpr int kRowsAtOnce = 4;

/// Past the last row it repeats that one, so that every row is summed in the same way.
void nextRows(const Rows& rows, int first, const float** starts) {
    for (int row = 0; row < kRowsAtOnce; ++row) {
        starts[row] = rows.data + rows.width * rows.chosen[smaller(first + row, rows.count - 1)];
    }
}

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

}  // namespace

const Table KERNEL_TABLE = {kLanes, denseProduct, sparseProduct, rowDots, rowSum};

}  // namespace cohortex::kernels
