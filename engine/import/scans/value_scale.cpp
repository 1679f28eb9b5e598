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

Scale inferredScale(const ValueCounts& counts, const std::vector<LoadedScan>& scans) {
    for (const Scale told : {Scale::FisherZ, Scale::Raw}) {
        if (2 * std::ranges::count(scans, told, &LoadedScan::scale) > std::ssize(scans)) {
            return told;
        }
    }
    if (counts.largest <= kLargestCorrelation) {
        return Scale::R;
    }
    if (counts.whole || (counts.large > 0.01 * counts.values && counts.largest > kExtremeFisherZ)) {
        return Scale::Raw;
    }
    if (counts.largest < kExtremeFisherZ ||
        (counts.large < 0.001 * counts.values && 2 * counts.scansBeyondOne > std::ssize(scans))) {
        return Scale::FisherZ;
    }
    throw Ambiguity(fmt::format("A few values are too large for correlations or their Fisher z; the largest is {}. If "
                                "that is a mistake, correct the file.",
                                counts.place),
                    "scale", {{"fisher-z", "convert all values to r"}, {"raw", "keep all values as they are"}});
}

}  // namespace

Scale settleScale(std::vector<LoadedScan>& scans, std::optional<Scale> asked, std::vector<Note>& notes) {
    const ValueCounts counts = countValues(scans);
    const Scale scale = asked ? *asked : inferredScale(counts, scans);
    if (scale == Scale::R && counts.largest > kLargestCorrelation) {
        throw Error("The values cannot be correlations: the largest is {}. Use --scale fisher-z or --scale raw.",
                    counts.place);
    }
    if (scale == Scale::Raw) {
        notes.push_back({fmt::format("The values (up to {:.4g}) are taken for counts or statistics, and are kept on "
                                     "their own scale",
                                     counts.largest)});
        return scale;
    }
    if (scale == Scale::FisherZ) {
        notes.push_back({fmt::format("The values (up to {:.4g}) are taken for Fisher z, and are converted to r for the "
                                     "whole cohort",
                                     counts.largest)});
    }
    if (!asked && scale == Scale::R && scans.front().diagonalLikeZ) {
        notes.push_back({"The diagonal is like that of Fisher z, but no other value is beyond 1, so the values are "
                         "taken for r. If they are z, add --scale fisher-z"});
    }
    const bool converts = scale == Scale::FisherZ;
    parallelFor(std::ssize(scans), [&](int index) {
        Matrix& matrix = scans[index].scan.connectivity;
        matrix =
            matrix.unaryExpr([=](float value) { return converts ? std::tanh(value) : std::clamp(value, -1.F, 1.F); });
        matrix.diagonal().setOnes();
    });
    return scale;
}

bool exceedsCorrelations(const std::vector<LoadedScan>& scans) {
    return countValues(scans).largest > kLargestCorrelation;
}

}  // namespace cohortex
