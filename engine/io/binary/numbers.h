#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace cohortex {

/// How a binary file stores each of its numbers.
struct NumberType {
    enum class Kind { Signed, Unsigned, Real };

    Kind kind = Kind::Real;
    std::size_t bytes = 8;
    bool swapped = false;  ///< Its byte order is not this computer's.
};

/// Fills `values` from as many stored numbers. Throws Error for a width that no such number has.
void decodeNumbers(const void* stored, NumberType type, std::span<double> values);

/// In floating point, so that a false header cannot overflow it.
double elementCount(std::span<const std::size_t> shape);

/// The items of an array whose first index runs fastest, reordered so that its last index does.
template <typename Item>
std::vector<Item> toRowMajor(const std::vector<Item>& items, const std::vector<std::size_t>& shape) {
    std::vector<std::size_t> strides(shape.size(), 1);
    for (std::size_t axis = shape.size(); axis-- > 1;) {
        strides[axis - 1] = strides[axis] * shape[axis];
    }
    std::vector<Item> reordered(items.size());
    std::vector<std::size_t> index(shape.size());
    std::size_t target = 0;
    for (const Item& item : items) {
        reordered[target] = item;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            target += strides[axis];
            if (++index[axis] < shape[axis]) {
                break;
            }
            target -= strides[axis] * shape[axis];
            index[axis] = 0;
        }
    }
    return reordered;
}

}  // namespace cohortex
