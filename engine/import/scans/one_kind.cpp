#include "engine/import/scans/one_kind.h"

#include "engine/core/platform.h"
#include "engine/import/scans/value_profile.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace cohortex {
namespace {

constexpr std::size_t kFewestComparedScans = 4;
constexpr int kFewestComparedRegions = 10;
constexpr std::size_t kMostAveragedScans = 24;

/// Something that scans of one kind have in common.
struct Trait {
    const char* difference;
    double (*of)(const ValueProfile&);
    /// Whether no biology explains it if one set reaches only `low`, and another begins at `high`.
    bool (*apart)(double low, double high);
    bool tellsSingleFiles = false;
};

constexpr std::array kTraits{
    Trait{"are thresholded or much sparser", [](const ValueProfile& one) { return 1.0 * one.zeros / one.edges; },
          [](double low, double high) { return low < 0.02 && high > 0.4; }, true},
    Trait{"are thresholded or much sparser", [](const ValueProfile& one) { return 1.0 * one.zeros / one.edges; },
          [](double low, double high) { return high > low + 0.2; }},
    Trait{"are on a much larger scale",
          [](const ValueProfile& one) { return one.total / std::max(1, one.edges - one.zeros); },
          [](double low, double high) { return high > 10 * low; }, true},
    Trait{"have negative values, unlike the others",
          [](const ValueProfile& one) { return 1.0 * one.negative / one.edges; },
          [](double low, double high) { return low == 0 && high > 0.1; }},
    Trait{"have values beyond 1, as Fisher z has and r has not",
          [](const ValueProfile& one) { return 1.0 * one.largest; },
          [](double low, double high) { return low <= kLargestCorrelation && high > kLargestCorrelation; }}};

std::string differenceOfFiles(const std::vector<LoadedScan>& scans, const std::vector<double>& values,
                              const Trait& trait) {
    std::vector<int> order(scans.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](int scan) { return std::isnan(values[scan]); });
    std::ranges::stable_sort(order, {}, [&](int scan) { return values[scan]; });
    for (std::size_t at = 1; at < order.size(); ++at) {
        if (trait.apart(values[order[at - 1]], values[order[at]])) {
            return fmt::format("The scans are of two kinds: {} of them, such as {}, {}, against {} such as {}.",
                               order.size() - at, fileName(utf8Path(scans[order.back()].origin)), trait.difference, at,
                               fileName(utf8Path(scans[order.front()].origin)));
        }
    }
    return {};
}

std::string differenceOfParts(const ScanSplit& split, const std::vector<double>& values, const Trait& trait) {
    std::map<std::string, std::ranges::minmax_result<double>> ranges;
    for (const auto& [name, members] : split.scans) {
        if (members.size() >= kFewestComparedScans) {
            ranges[name] = std::ranges::minmax(convertAll(members, [&](int scan) { return values[scan]; }));
        }
    }
    for (const auto& [lower, low] : ranges) {
        for (const auto& [higher, high] : ranges) {
            if (trait.apart(low.max, high.min)) {
                return fmt::format("The scans differ in kind by '{}': those of '{}' {}, against those of '{}'. A model "
                                   "would learn that.",
                                   split.column, higher, trait.difference, lower);
            }
        }
    }
    return {};
}

double patternCorrelation(Matrix one, Matrix other) {
    for (Matrix* matrix : {&one, &other}) {
        matrix->diagonal().setZero();
        matrix->array() -= matrix->sum() / static_cast<float>(matrix->size() - matrix->rows());
        matrix->diagonal().setZero();
        matrix->normalize();
    }
    return one.cwiseProduct(other).sum();
}

}  // namespace

MeanPattern meanPattern(const std::vector<LoadedScan>& scans, const std::vector<int>& members) {
    const Eigen::Index size = scans.front().scan.connectivity.rows();
    std::array<Matrix, 2> halves = {Matrix::Zero(size, size), Matrix::Zero(size, size)};
    const std::size_t count = std::min(members.size(), kMostAveragedScans);
    for (std::size_t index = 0; index < count; ++index) {
        const Matrix& matrix = scans[members[index * members.size() / count]].scan.connectivity;
        halves.at(2 * index / count) += matrix.array().isNaN().select(0, matrix);
    }
    return {(halves[0] + halves[1]) / static_cast<float>(count), patternCorrelation(halves[0], halves[1])};
}

std::string differenceInValues(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits) {
    const std::vector<ValueProfile> profiles = profilesOf(scans);
    for (const Trait& trait : kTraits) {
        const std::vector<double> values = convertAll(profiles, trait.of);
        std::string difference = trait.tellsSingleFiles ? differenceOfFiles(scans, values, trait) : "";
        for (const ScanSplit& split : splits) {
            difference = difference.empty() ? differenceOfParts(split, values, trait) : difference;
        }
        if (!difference.empty()) {
            return difference;
        }
    }
    return {};
}

std::string differenceInOrder(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits) {
    for (const ScanSplit& split : splits) {
        std::string firstName;
        MeanPattern first;
        for (const auto& [name, members] : split.scans) {
            if (members.size() < kFewestComparedScans ||
                scans.front().scan.connectivity.rows() < kFewestComparedRegions) {
                continue;
            }
            MeanPattern pattern = meanPattern(scans, members);
            if (pattern.reliability < 0.7) {
                continue;
            }
            if (firstName.empty()) {
                firstName = name;
                first = std::move(pattern);
            } else if (const double likeness = patternCorrelation(first.mean, pattern.mean);
                       likeness < 0.4 * std::min(first.reliability, pattern.reliability)) {
                return fmt::format("The mean matrices of '{}' and '{}' in '{}' are unlike (r = {:.2f}, against {:.2f} "
                                   "within each), so their regions seem to be in another order, or of another atlas.",
                                   firstName, name, split.column, likeness,
                                   std::min(first.reliability, pattern.reliability));
            }
        }
    }
    return {};
}

}  // namespace cohortex
