#pragma once

#include "engine/core/parallel.h"

#include <algorithm>
#include <vector>

namespace cohortex {

/// As convertAll(), for many small pieces of work, which the threads take in blocks. The results must be no bools.
template <typename Item, typename Convert>
auto convertInParallel(const std::vector<Item>& items, const Convert& convert) {
    constexpr std::size_t kBlock = 64;
    std::vector<std::invoke_result_t<const Convert&, const Item&>> results(items.size());
    parallelFor(static_cast<int>((items.size() + kBlock - 1) / kBlock), [&](int block) {
        for (std::size_t index = block * kBlock; index < std::min(items.size(), (block + 1) * kBlock); ++index) {
            results[index] = convert(items[index]);
        }
    });
    return results;
}

}  // namespace cohortex
