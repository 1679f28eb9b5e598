// Winograd (1968): a0 b0 + a1 b1 = (a0 + b1)(a1 + b0) - a0 a1 - b0 b1, where the last two terms serve a whole row or
// column of the result. Zen 4 has adders that a plain product leaves idle. Pairing two terms of every three keeps them
// and the multipliers equally busy, and takes two cycles in place of three. For AVX-512 only.
#include "engine/kernels/panel.h"

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

constexpr int kGroup = 3;
constexpr int kDeepestGroups = kDeepestPanel / kGroup;

/// In a smaller product, the terms of the rows and columns cost more than pairing saves.
constexpr int kLeastSide = 32;
constexpr int kMostRows = 2048;

// The compiler would spread a number over a register once for both of its uses, which takes an adder's turn. Spread
// from memory within each instruction, it is free.
Lanes plus(Lanes vector, const float& number) {
    Lanes sum;
    asm("vaddps %2%{1to16%}, %1, %0" : "=v"(sum) : "v"(vector), "m"(number));
    return sum;
}

Lanes plusProduct(Lanes sum, Lanes vector, const float& number) {
    asm("vfmadd231ps %2%{1to16%}, %1, %0" : "+v"(sum) : "v"(vector), "m"(number));
    return sum;
}

float total(Lanes lanes) {
    float sum = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
        sum += lanes[lane];
    }
    return sum;
}

// The next two write, for each of `count` rows or columns, minus the sum of its pairs' products, and pad that to a
// panel's width. They return the mean square of the numbers that they read.

/// For adjacent lines, whose numbers are `stride` apart.
float termsAcross(const float* from, std::ptrdiff_t stride, int count, int groups, float* terms) {
    Lanes squares[2][2] = {};
    for (int line = 0; line < count; line += kPanelWidth) {
        const int lanes[] = {smaller(kLanes, count - line), smaller(kLanes, count - smaller(count, line + kLanes))};
        Lanes sums[2] = {};
        for (int k = 0; k < groups * kGroup; k += kGroup) {
            for (int vector = 0; vector < 2; ++vector) {
                const float* at = from + k * stride + line + vector * kLanes;
                const Lanes first = loadPart(at, lanes[vector]);
                const Lanes second = loadPart(at + stride, lanes[vector]);
                sums[vector] -= first * second;
                squares[vector][0] += first * first;
                squares[vector][1] += second * second;
            }
        }
        store(terms + line, sums[0]);
        store(terms + line + kLanes, sums[1]);
    }
    return total(squares[0][0] + squares[0][1] + squares[1][0] + squares[1][1]) /
           static_cast<float>(2 * groups * count);
}

/// For contiguous lines that are `stride` apart.
float termsAlong(const float* from, std::ptrdiff_t stride, int count, int groups, float* terms) {
    constexpr unsigned long long everyThird = 0x249249249249;
    Lanes squares[4] = {};
    for (int first = 0; first < count; first += kLanes) {
        Square products = {};
        for (int k = 0; k < groups * kGroup - 1; k += kLanes) {
            const __mmask16 present = (1U << smaller(kLanes, groups * kGroup - 1 - k)) - 1;
            const __mmask16 leading = present & (everyThird >> (k % kGroup));
#pragma GCC unroll 16
            for (int line = 0; line < kLanes; ++line) {
                const float* at = from + smaller(first + line, count - 1) * stride + k;
                const Lanes values = _mm512_maskz_loadu_ps(present, at);
                products.rows[line] += values * _mm512_maskz_loadu_ps(leading, at + 1);
                squares[line % 4] += values * values;
            }
        }
        Lanes sum = {};
        for (const Lanes part : products.transposed().rows) {
            sum -= part;
        }
        store(terms + first, sum);
    }
    return total(squares[0] + squares[1] + squares[2] + squares[3]) / static_cast<float>(kGroup * groups * count);
}

struct Corrections {
    alignas(64) float rows[kMostRows];
    alignas(64) float columns[kPanelWidth];
    float scale;
};

template <int Rows, int Vectors, bool AlongRows>
[[gnu::flatten, gnu::noinline]] void multiplyTile(const Product& task, const Panel& panel,
                                                  const Corrections& corrections, int firstRow) {
    const Operand a = leftOperandAt(task, panel, firstRow);
    const std::ptrdiff_t rowStride = AlongRows ? a.rowStride : 1;
    const std::ptrdiff_t step = AlongRows ? 1 : a.columnStride;
    Tile<Rows, Vectors> tile;
    tile.forEach([&](Lanes& sum, int row, int vector) {
        sum = plus(load(corrections.columns + vector * kLanes), corrections.rows[firstRow + row]);
    });
    const int paired = panel.depth / kGroup * kGroup;
    const float* column = a.data;
    for (int k = 0; k < paired; k += kGroup, column += kGroup * step) {
        tile.forEach([&](Lanes& sum, int row, int vector) {
            const float* group = column + row * rowStride;
            if constexpr (AlongRows) {
                asm("" : "+r"(group));  // Or the compiler keeps an offset for each number, and runs out of registers.
            }
            sum += plus(panel.at(k + 1, vector), group[0]) * plus(panel.at(k, vector), group[step]);
            sum = plusProduct(sum, panel.at(k + 2, vector), group[2 * step]);
        });
    }
    tile.addProducts({a.data, rowStride, step}, panel, paired);
    tile.forEach([&](Lanes& sum, int, int) { sum *= corrections.scale; });
    tile.write(task, panel, firstRow);
}

/// A sum keeps the digits of both its parts only if they are of one size. Returns what the panel was multiplied by.
float matchSize(Panel& panel, float squareRatio, float* columnTerms) {
    int exponent = 0;
    __builtin_frexpf(squareRatio, &exponent);
    if (-3 < exponent && exponent < 4) {
        return 1;
    }
    const float scale = __builtin_ldexpf(1, exponent / 2);
    for (int lane = 0; lane < panel.width; lane += kLanes) {
        const int depth = panel.depth;
        for (int k = 0; k < depth; ++k) {
            store(panel.values[k] + lane, scale * load(panel.values[k] + lane));
        }
        store(columnTerms + lane, scale * (scale * load(columnTerms + lane)));
    }
    return scale;
}

template <bool AlongRows>
void multiplyDepths(const Product& task, Panel& panel) {
    const Operand a = leftOperandAt(task, panel, 0);
    const int groups = panel.depth / kGroup;
    Corrections corrections;
    const float leftSquare = AlongRows ? termsAlong(a.data, a.rowStride, task.rows, groups, corrections.rows)
                                       : termsAcross(a.data, a.columnStride, task.rows, groups, corrections.rows);
    for (int column = 0; column < task.columns; column += kPanelWidth) {
        panel.pack(task, column);
        const float ratio =
            leftSquare / termsAcross(panel.values[0], kPanelWidth, panel.width, groups, corrections.columns);
        if (!__builtin_isnormal(ratio)) {
            multiplyPanel(task, panel);
            continue;
        }
        corrections.scale = 1 / matchSize(panel, ratio, corrections.columns);
        forEachTile(task, panel, [&]<int Rows, int Vectors>(int row) {
            multiplyTile<Rows, Vectors, AlongRows>(task, panel, corrections, row);
        });
    }
}

}  // namespace

bool multiplyInPairs(const Product& task) {
    if (!__builtin_cpu_is("amdfam19h") || smaller(task.rows, smaller(task.columns, task.depth)) < kLeastSide ||
        task.rows > kMostRows) {
        return false;
    }
    const int groups = (task.depth + kGroup - 1) / kGroup;
    const int panels = (groups + kDeepestGroups - 1) / kDeepestGroups;
    Panel panel;
    panel.unfetched = task.upcoming;
    for (int number = 0; number < panels; ++number) {
        panel.firstDepth = groups * static_cast<long long>(number) / panels * kGroup;
        panel.depth = smaller(groups * (number + 1LL) / panels * kGroup, task.depth) - panel.firstDepth;
        task.a.columnStride == 1 ? multiplyDepths<true>(task, panel) : multiplyDepths<false>(task, panel);
    }
    return true;
}

}  // namespace cohortex::kernels::KERNEL_UNIT
