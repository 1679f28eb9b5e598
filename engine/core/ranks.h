#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <vector>

namespace cohortex {

/// Each value's rank less the mean rank; ties share theirs.
inline Eigen::VectorXd centredRanks(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    Eigen::VectorXd ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) {
        const auto ties = std::ranges::equal_range(sorted, value);
        return static_cast<double>((ties.begin() - sorted.begin()) - (sorted.end() - ties.end())) / 2;
    });
    return ranks;
}

}  // namespace cohortex
