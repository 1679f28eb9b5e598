#pragma once

#include <algorithm>
#include <vector>

namespace cohortex {

/// Of at least one value.
inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace cohortex
