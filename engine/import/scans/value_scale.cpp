#include "engine/import/scans/value_scale.h"

#include "engine/core/parallel.h"
#include "engine/import/ambiguity.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// Rounding can carry a correlation just past 1.
constexpr float kLargestCorrelation = 1.0001F;

/// The z of r = 0.995, which few connections pass; and of r = 0.999, which only copies of one signal do.
constexpr float kLargeFisherZ = 3;
constexpr float kExtremeFisherZ = 3.8F;

struct ValueCounts {
    double values = 0;
    double large = 0;
    int scansBeyondOne = 0;  ///< With values that are not extreme.
    bool whole = true;
    float largest = 0;
    std::string place;  ///< Of the largest.
};

ValueCounts countValues(const std::vector<LoadedScan>& scans) {
    ValueCounts counts;
    for (const LoadedScan& loaded : scans) {
        const Matrix& matrix = loaded.scan.connectivity;
        bool beyondOne = false;
        for (int row = 0; row < matrix.rows(); ++row) {
            for (int column = row + 1; column < matrix.cols(); ++column) {
                const float size = std::abs(matrix(row, column));
                counts.values += size > 0 ? 1 : 0;
                counts.large += size > kLargeFisherZ ? 1 : 0;
                counts.whole = counts.whole && !(size > std::floor(size));
                beyondOne = beyondOne || (size > kLargestCorrelation && size < kExtremeFisherZ);
                if (size > counts.largest) {
                    counts.largest = size;
                    counts.place = fmt::format("{:.4g} in {}, row {}, column {}", matrix(row, column), loaded.origin,
                                               row + 1, column + 1);
                }
            }
        }
        counts.scansBeyondOne += beyondOne ? 1 : 0;
    }
    return counts;
}

std::string inferredScale(const ValueCounts& counts, const std::vector<LoadedScan>& scans) {
    for (const char* told : {"fisher-z", "raw"}) {
        if (2 * std::ranges::count(scans, told, &LoadedScan::scale) > std::ssize(scans)) {
            return told;
        }
    }
    if (counts.largest <= kLargestCorrelation) {
        return "r";
    }
    if (counts.whole || (counts.large > 0.01 * counts.values && counts.largest > kExtremeFisherZ)) {
        return "raw";
    }
    if (counts.largest < kExtremeFisherZ ||
        (counts.large < 0.001 * counts.values && 2 * counts.scansBeyondOne > std::ssize(scans))) {
        return "fisher-z";
    }
    throw Ambiguity(fmt::format("A few values are too large for correlations or their Fisher z; the largest is {}. If "
                                "that is a mistake, correct the file.",
                                counts.place),
                    "scale", {{"fisher-z", "convert all values to r"}, {"raw", "keep all values as they are"}});
}

}  // namespace

std::string settleScale(std::vector<LoadedScan>& scans, const std::string& asked, std::vector<std::string>& notes) {
    const ValueCounts counts = countValues(scans);
    std::string scale = asked.empty() ? inferredScale(counts, scans) : asked;
    if (scale == "r" && counts.largest > kLargestCorrelation) {
        throw Error("The values cannot be correlations: the largest is {}. Use --scale fisher-z or --scale raw.",
                    counts.place);
    }
    if (scale == "raw") {
        notes.push_back(fmt::format("The values (up to {:.4g}) are taken for counts or statistics, and are kept on "
                                    "their own scale.",
                                    counts.largest));
        return scale;
    }
    if (scale == "fisher-z") {
        notes.push_back(fmt::format("The values (up to {:.4g}) are taken for Fisher z, and are converted to r for the "
                                    "whole cohort.",
                                    counts.largest));
    }
    if (asked.empty() && scale == "r" && scans.front().scale == kPerhapsFisherZ) {
        notes.emplace_back("The diagonal is like that of Fisher z, but no other value is beyond 1, so the values are "
                           "taken for r. If they are z, add --scale fisher-z.");
    }
    const bool converts = scale == "fisher-z";
    parallelFor(std::ssize(scans), [&](int index) {
        Matrix& matrix = scans[index].scan.connectivity;
        matrix =
            matrix.unaryExpr([=](float value) { return converts ? std::tanh(value) : std::clamp(value, -1.F, 1.F); });
        matrix.diagonal().setOnes();
    });
    return scale;
}

}  // namespace cohortex
