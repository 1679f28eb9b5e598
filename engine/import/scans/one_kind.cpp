#include "engine/import/scans/one_kind.h"

#include "engine/core/descriptives.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/import/scans/value_profile.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

constexpr std::size_t kMostAveragedScans = 24;

/// Something that scans of one kind have in common.
struct Trait {
    const char* difference;
    double (*of)(const ValueProfile&);
    /// Whether no biology explains it if one set reaches only `low`, and another begins at `high`.
    bool (*apart)(double low, double high);
    bool tellsSingleFiles = false;
    bool ofThreshold = false;
    bool ofMost = false;  ///< The higher set begins at its median, since a few scans may lack the trait by chance.
};

constexpr std::array kTraits{
    Trait{"are thresholded or much sparser", [](const ValueProfile& one) { return 1.0 * one.zeros / one.edges; },
          [](double low, double high) { return low < kMostDenseZeros && high > kLeastSparseZeros; }, true, true},
    Trait{"are thresholded or much sparser", [](const ValueProfile& one) { return 1.0 * one.zeros / one.edges; },
          [](double low, double high) { return high > low + kSparsityGap; }, false, true},
    Trait{"are on a much larger scale",
          [](const ValueProfile& one) { return one.total / std::max(1, one.edges - one.zeros); },
          [](double low, double high) { return high > kOtherScaleRatio * low; }, true},
    Trait{"are on a much larger scale",
          [](const ValueProfile& one) { return one.total / std::max(1, one.edges - one.zeros); },
          [](double low, double high) { return low > 1 && high > kOtherWeightsRatio * low; }},
    Trait{"are binary or counts", [](const ValueProfile& one) { return one.whole ? 1.0 : 0.0; },
          [](double low, double high) { return high > low; }},
    Trait{"have negative values, unlike the others",
          [](const ValueProfile& one) { return 1.0 * one.negative / one.edges; },
          [](double low, double high) { return low == 0 && high > kLeastNegativeShare; }, false, false, true}};

std::vector<int> smallerSet(const std::vector<int>& one, const std::vector<int>& other) {
    return one.size() < other.size() ? one : other;
}

KindDifference differenceOfFiles(const std::vector<LoadedScan>& scans, const std::vector<double>& values,
                                 const Trait& trait) {
    std::vector<int> order = indicesBelow(scans.size());
    std::erase_if(order, [&](int scan) { return std::isnan(values[scan]); });
    std::ranges::stable_sort(order, {}, [&](int scan) { return values[scan]; });
    for (std::size_t at = 1; at < order.size(); ++at) {
        if (trait.apart(values[order[at - 1]], values[order[at]])) {
            return {fmt::format("The scans are of two kinds: {} of them, such as {}, {}, against {} such as {}.",
                                order.size() - at, fileName(utf8Path(scans[order.back()].origin)), trait.difference, at,
                                fileName(utf8Path(scans[order.front()].origin))),
                    smallerSet({order.begin(), order.begin() + at}, {order.begin() + at, order.end()})};
        }
    }
    return {};
}

KindDifference differenceBetween(const ScanSplit& split, const std::string& lower, const std::string& higher,
                                 const char* difference) {
    return {fmt::format("The scans differ in kind by '{}': those of '{}' {}, against those of '{}'. A model would "
                        "learn that.",
                        split.column, higher, difference, lower),
            smallerSet(split.scans.at(lower), split.scans.at(higher))};
}

/// Most scans of one set pass 1, and so many of another stay within it that chance would hardly explain it.
KindDifference differenceOfRAndZ(const ScanSplit& split, const std::vector<ValueProfile>& profiles) {
    const auto shareBeyondOne = [&](const std::vector<int>& members) {
        return static_cast<double>(
                   std::ranges::count_if(members, [&](int scan) { return profiles[scan].beyondOne > 0; })) /
               static_cast<double>(members.size());
    };
    for (const auto& [lower, low] : split.scans) {
        for (const auto& [higher, high] : split.scans) {
            const double share = shareBeyondOne(high);
            if (std::min(low.size(), high.size()) >= kFewestComparedScans && share > 0.5 && shareBeyondOne(low) == 0 &&
                std::pow(1 - share, low.size()) < kChanceOfNoLargeZ) {
                return differenceBetween(split, lower, higher, "have values beyond 1, as Fisher z has and r has not");
            }
        }
    }
    return {};
}

KindDifference differenceOfParts(const ScanSplit& split, const std::vector<double>& values, const Trait& trait) {
    std::map<std::string, std::ranges::minmax_result<double>> ranges;
    for (const auto& [name, members] : split.scans) {
        if (members.size() >= kFewestComparedScans) {
            std::vector<double> own = itemsAt(values, members);
            ranges[name] = std::ranges::minmax(own);
            if (trait.ofMost && members.size() >= 2 * kFewestComparedScans &&
                std::ranges::none_of(own, [](double value) { return std::isnan(value); })) {
                ranges[name].min = median(own);
            }
        }
    }
    for (const auto& [lower, low] : ranges) {
        for (const auto& [higher, high] : ranges) {
            if (trait.apart(low.max, high.min)) {
                return differenceBetween(split, lower, higher, trait.difference);
            }
        }
    }
    return {};
}

/// The connections less their mean, with 0 on the diagonal.
Matrix centredPattern(Matrix matrix) {
    matrix.diagonal().setZero();
    matrix.array() -= matrix.sum() / static_cast<float>(matrix.size() - matrix.rows());
    matrix.diagonal().setZero();
    return matrix;
}

/// A threshold keeps the strongest of the connections that all share, so it cannot give a pattern of its own.
bool haveOwnPattern(const std::vector<LoadedScan>& scans, const std::vector<int>& some) {
    std::vector<int> others = indicesBelow(scans.size());
    std::erase_if(others, [&](int scan) { return std::ranges::count(some, scan) > 0; });
    const MeanPattern own = meanPattern(scans, some);
    return own.reliability >= kLeastReliability &&
           patternCorrelation(own.mean, meanPattern(scans, others).mean) < kMostUnrelatedPattern;
}

/// Another order keeps the spread of the values, and a brain's pattern reaches nearly every region. An effect in a few
/// regions, or of another strength, is a difference between the people.
bool mayBeReordered(const Matrix& one, const Matrix& other) {
    const std::array<Eigen::ArrayXf, 2> spreads = {centredPattern(one).rowwise().squaredNorm(),
                                                   centredPattern(other).rowwise().squaredNorm()};
    const auto isWidespread = [](const Eigen::ArrayXf& spread) {
        return (spread > kLeastRegionSpread * spread.mean()).count() > kLeastWidespreadShare * spread.size();
    };
    const std::array totals = {spreads[0].sum(), spreads[1].sum()};
    const float shift = std::abs(one.mean() - other.mean());
    return std::ranges::all_of(spreads, isWidespread) && std::ranges::max(totals) < 2 * std::ranges::min(totals) &&
           shift * shift * static_cast<float>(one.size()) < std::ranges::max(totals);
}

}  // namespace

double patternCorrelation(const Matrix& one, const Matrix& other) {
    return centredPattern(one).normalized().cwiseProduct(centredPattern(other).normalized()).sum();
}

MeanPattern meanPattern(const std::vector<LoadedScan>& scans, const std::vector<int>& members) {
    const Eigen::Index size = scans.front().scan.connectivity.rows();
    std::array<Matrix, 2> halves = {Matrix::Zero(size, size), Matrix::Zero(size, size)};
    const std::size_t count = std::min(members.size(), kMostAveragedScans);
    for (std::size_t index = 0; index < count; ++index) {
        const Matrix& matrix = scans[members[index * members.size() / count]].scan.connectivity;
        if (Matrix& half = halves.at(2 * index / count); std::isnan(matrix.sum())) {
            half += matrix.array().isNaN().select(0, matrix);
        } else {
            half += matrix;
        }
    }
    return {(halves[0] + halves[1]) / static_cast<float>(count), patternCorrelation(halves[0], halves[1])};
}

KindDifference differenceInValues(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits,
                                  bool known) {
    const std::vector<ValueProfile> profiles = profilesOf(scans);
    for (const Trait& trait : kTraits) {
        const std::vector<double> values = convertAll(profiles, trait.of);
        auto found =
            convertAll(splits, [&](const ScanSplit& split) { return differenceOfParts(split, values, trait); });
        found.push_back(trait.tellsSingleFiles ? differenceOfFiles(scans, values, trait) : KindDifference());
        for (const KindDifference& difference : found) {
            if (!difference.odd.empty() && !(trait.ofThreshold && haveOwnPattern(scans, difference.odd))) {
                return difference;
            }
        }
    }
    for (const ScanSplit& split : splits) {
        if (KindDifference difference = known ? KindDifference() : differenceOfRAndZ(split, profiles);
            !difference.odd.empty()) {
            return difference;
        }
    }
    return {};
}

KindDifference differenceInOrder(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits) {
    if (scans.front().scan.connectivity.rows() < kFewestComparedRegions) {
        return {};
    }
    for (const ScanSplit& split : splits) {
        std::vector<std::pair<std::string, std::vector<int>>> parts(split.scans.begin(), split.scans.end());
        std::erase_if(parts, [](const auto& part) { return part.second.size() < kFewestComparedScans; });
        std::vector<MeanPattern> patterns(parts.size());
        parallelFor(std::ssize(parts), [&](int part) { patterns[part] = meanPattern(scans, parts[part].second); });
        const auto best = std::ranges::max_element(patterns, {}, &MeanPattern::reliability) - patterns.begin();
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const double reliability = patterns[part].reliability;
            if (const double likeness = patternCorrelation(patterns[best].mean, patterns[part].mean);
                reliability >= kLeastReliability && likeness < kLeastShareInOrder * reliability &&
                mayBeReordered(patterns[best].mean, patterns[part].mean)) {
                return {fmt::format("The mean matrices of '{}' and '{}' in '{}' are unlike (r = {:.2f}, against {:.2f} "
                                    "within each), so their regions seem to be in another order, or of another atlas.",
                                    parts[best].first, parts[part].first, split.column, likeness, reliability),
                        smallerSet(parts[best].second, parts[part].second)};
            }
        }
    }
    return {};
}

}  // namespace cohortex
