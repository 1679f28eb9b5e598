#include "engine/core/descriptives.h"

#include "engine/core/lists.h"

#include <cmath>

namespace cohortex {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Estimate meanAndDeviation(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
        return {};
    }
    const auto known = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
    return {known.mean(), std::sqrt((known - known.mean()).square().sum() / static_cast<double>(known.size() - 1))};
}

Eigen::VectorXd centredRanks(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    Eigen::VectorXd ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) {
        const auto ties = std::ranges::equal_range(sorted, value);
        return static_cast<double>((ties.begin() - sorted.begin()) - (sorted.end() - ties.end())) / 2;
    });
    return ranks;
}

std::array<double, 2> roundedRange(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
        return {kUnknown, kUnknown};
    }
    const auto [least, most] = std::ranges::minmax(values);
    // From a thirtieth to a third of the spread.
    const double step = least < most ? std::pow(10, std::floor(std::log10((most - least) / 3))) : 1;
    return {std::floor(least / step) * step, std::ceil(most / step) * step};
}

double correlation(const std::vector<double>& first, const std::vector<double>& second) {
    const auto known =
        indicesWhere(std::ssize(first), [&](int pair) { return !std::isnan(first[pair] + second[pair]); });
    if (known.size() < 3) {
        return kUnknown;
    }
    const auto pattern = [&](const std::vector<double>& values) -> Eigen::VectorXd {
        const std::vector<double> some = itemsAt(values, known);
        const auto own = Eigen::ArrayXd::Map(some.data(), std::ssize(some));
        return (own - own.mean()).matrix().normalized();
    };
    return pattern(first).dot(pattern(second));
}

}  // namespace cohortex
