#include "engine/core/limits.h"

#include "engine/core/error.h"
#include "engine/core/platform.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// So many values do no harm in memory, so their reading can be left to the importer, which also sees the options.
constexpr double kHarmlessValues = 32e6;

std::string excessOf(std::size_t count, const char* things, std::size_t limit) {
    return count > limit ? fmt::format("{} {}, and the limit is {}", count, things, limit) : std::string();
}

std::string scanExcess(std::size_t rows, std::size_t columns) {
    const auto [shorter, longer] = std::minmax(rows, columns);
    return shorter > kMaxRegions ? excessOf(shorter, "regions", kMaxRegions)
                                 : excessOf(longer, "time points", kMaxTimePoints);
}

/// The regions of a whole matrix or a triangle with so many edges; 0 if there is none.
std::size_t regionsOfEdges(std::size_t edges) {
    const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(edges)));
    const auto side = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(edges))) + 1;
    if (root * root == edges) {
        return root;
    }
    if (side * (side - 1) / 2 != edges) {
        return 0;
    }
    // A triangle that holds its diagonal has a region fewer.
    return side == kMaxRegions + 1 ? kMaxRegions : side;
}

}  // namespace

void requireMemory(double bytes, const std::string& what) {
    if (bytes > memoryBytes()) {
        throw Error("{} would need {} of memory, and this computer has {}.", what, byteText(bytes),
                    byteText(memoryBytes()));
    }
}

void requireRegionLimit(long long regions, const std::string& what) {
    if (regions > kMaxRegions) {
        throw Error("{} has {} regions, and the limit is {}.", what, regions, kMaxRegions);
    }
}

void requireSubjectLimit(long long scans, const std::string& what) {
    if (scans > kMaxSubjects) {
        throw Error("{} has {} scans, and the limit is {}.", what, scans, kMaxSubjects);
    }
}

std::string gridExcess(std::size_t rows, std::size_t columns) {
    std::string asOneScan = scanExcess(rows, columns);
    const std::size_t regions = regionsOfEdges(columns);
    if (asOneScan.empty() || regions == 0 || (columns <= kMaxRegions && rows > kMaxTimePoints)) {
        return asOneScan;
    }
    return regions > kMaxRegions ? excessOf(regions, "regions", kMaxRegions) : scanCountExcess(rows);
}

std::string stackExcess(std::size_t first, std::size_t middle, std::size_t last) {
    const auto countedBy = [&](std::size_t scans, std::size_t other) {
        return scans > kMaxSubjects ? scanCountExcess(scans) : scanExcess(middle, other);
    };
    const bool square = middle == first || middle == last;
    const bool scansFirst = square ? middle == last : first <= last;
    const std::string likely = scansFirst ? countedBy(first, last) : countedBy(last, first);
    const std::string unlikely = scansFirst ? countedBy(last, first) : countedBy(first, last);
    // 10 x 5000 x 5000 could be 5000 series of 10 regions, but only if it had as many scans as time points.
    const double values = static_cast<double>(first) * static_cast<double>(middle) * static_cast<double>(last);
    return !unlikely.empty() || (square && values > kHarmlessValues) ? likely : std::string();
}

std::string scanCountExcess(std::size_t scans) {
    return excessOf(scans, "scans", kMaxSubjects);
}

std::string byteText(double bytes) {
    return bytes >= 1e9 ? fmt::format("{:.1f} GB", bytes / 1e9) : fmt::format("{:.1f} MB", bytes / 1e6);
}

}  // namespace cohortex
