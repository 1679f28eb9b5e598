#include "engine/kernels/lanes.h"

#include <type_traits>

namespace cohortex::kernels::KERNEL_UNIT {
namespace {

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
    Value carried[Count] = {};
    const SparseEntry* entry = task.matrix.entries;
    for (int listed = 0; listed < task.matrix.size; ++listed) {
        const auto [row, carry, endIndex] = task.matrix.rows[listed];
        // Two chains of sums hide the latency of the additions.
        Value even[Count] = {};
        Value odd[Count] = {};
        const SparseEntry* end = task.matrix.entries + endIndex;
        for (; entry + 1 < end; entry += 2) {
            for (int index = 0; index < Count; ++index) {
                even[index] += entry[0].value * at(task.in, entry[0].column, index);
                odd[index] += entry[1].value * at(task.in, entry[1].column, index);
            }
        }
        if (entry < end) {
            for (int index = 0; index < Count; ++index) {
                even[index] += entry->value * at(task.in, entry->column, index);
            }
            ++entry;
        }
        for (int index = 0; index < Count; ++index) {
            carried[index] = carry * carried[index] + (even[index] + odd[index]);
            Value result = task.scale * carried[index];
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

}  // namespace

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

}  // namespace cohortex::kernels::KERNEL_UNIT
