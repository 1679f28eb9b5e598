#include "engine/analysis/prediction/scan_norms.h"

#include "engine/cohort/connectivity.h"
#include "engine/cohort/quality.h"
#include "engine/core/median.h"
#include "engine/core/random.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

constexpr double kMostMissing = 0.2;

/// As a share of a scan's distance from the mean. Two decimals stay within it, and two people meet once in 10^10 times.
constexpr double kSignatureTolerance = 0.05;

/// Relative, for a model with no signatures: two people must not meet in only two measures.
constexpr double kSameScanTolerance = 1e-5;

struct Departure {
    double distance = 0;
    double mismatch = 1;
    double missingShare = 1;
    RowVector signature = RowVector::Zero(kSignatureSums);
};

Departure departureFrom(const Matrix& mean, const Scan& scan) {
    const Eigen::Index connections = mean.rows() * (mean.rows() - 1) / 2;
    Eigen::Matrix2Xd values(2, connections);
    Eigen::Index present = 0;
    Random signs(1);
    Eigen::RowVectorXd signature = Eigen::RowVectorXd::Zero(kSignatureSums);
    for (int from = 0; from < mean.rows(); ++from) {
        for (int to = 0; to < from; ++to) {
            const std::uint64_t bits = signs.next();
            if (std::isfinite(scan.connectivity(from, to))) {
                const double gap = scan.connectivity(from, to) - mean(from, to);
                for (int sum = 0; sum < kSignatureSums; ++sum) {
                    signature[sum] += gap * (2 * static_cast<double>(bits >> sum & 1U) - 1);
                }
                values.col(present++) << scan.connectivity(from, to), mean(from, to);
            }
        }
    }
    if (present == 0) {
        return {};
    }
    const Eigen::VectorXd own = values.row(0).head(present);
    const Eigen::VectorXd usual = values.row(1).head(present);
    const auto pattern = [](const Eigen::VectorXd& row) -> Eigen::VectorXd {
        return (row.array() - row.mean()).matrix().normalized();
    };
    return {(own - usual).norm() / std::sqrt(present), 1 - pattern(own).dot(pattern(usual)),
            1 - static_cast<double>(present) / connections, (signature / std::sqrt(present)).cast<float>()};
}

}  // namespace

ScanNorms measureNorms(std::span<const Observation> observations) {
    ScanNorms norms{.mean = meanConnectivity(observations), .shortestScan = observations.front().scan->timePoints};
    norms.signatures.resize(std::ssize(observations), kSignatureSums);
    for (int row = 0; const Observation& observation : observations) {
        const Departure departure = departureFrom(norms.mean, *observation.scan);
        norms.distances.push_back(departure.distance);
        norms.mismatches.push_back(departure.mismatch);
        norms.signatures.row(row++) = departure.signature;
        norms.shortestScan = std::min(norms.shortestScan, observation.scan->timePoints);
    }
    return norms;
}

std::vector<std::string> unusualFeatures(const ScanNorms& norms, const Scan& scan) {
    const Departure departure = departureFrom(norms.mean, scan);
    // A training scan is part of the mean, and so lies nearer to it than a new one can.
    const double count = norms.distances.size();
    const double allowance = count / (count - 1);
    const double usualMismatch = median(norms.mismatches);
    // A correlation cannot fall far below 0, so in a varied cohort the outlier rule alone would pass pure noise.
    const double worstMismatch =
        std::min(outlierDistance(norms.mismatches) * allowance * allowance, 1 - (1 - usualMismatch) / 4);
    std::vector<std::string> features;
    if (departure.distance > outlierDistance(norms.distances) * allowance) {
        features.push_back(fmt::format("It is {:.1f} times as far from the training mean as a usual training scan.",
                                       departure.distance / median(norms.distances)));
    }
    if (departure.mismatch > worstMismatch) {
        features.push_back(
            fmt::format("Its connections correlate {:.2f} with the training mean, where {:.2f} is usual; "
                        "check the order of its regions and its preprocessing.",
                        1 - departure.mismatch, 1 - usualMismatch));
    }
    if (departure.missingShare > kMostMissing) {
        features.push_back(fmt::format("{:.0f}% of its connections are missing.", 100 * departure.missingShare));
    }
    if (scan.timePoints > 0 && scan.timePoints < norms.shortestScan / 2) {
        features.push_back(fmt::format("It has {} time points; the shortest training scan had {}.", scan.timePoints,
                                       norms.shortestScan));
    }
    return features;
}

int repeatedScan(const ScanNorms& norms, const Scan& scan) {
    const Departure departure = departureFrom(norms.mean, scan);
    int nearest = -1;
    const bool signs = norms.signatures.size() > 0;
    double leastGap = signs ? kSignatureTolerance : kSameScanTolerance;
    for (int known = 0; known < norms.distances.size(); ++known) {
        const double gap = std::max(std::abs(departure.distance / norms.distances[known] - 1),
                                    signs ? (departure.signature - norms.signatures.row(known)).norm() /
                                                std::sqrt(kSignatureSums) / norms.distances[known]
                                          : std::abs(departure.mismatch / norms.mismatches[known] - 1));
        if (gap < leastGap) {
            leastGap = gap;
            nearest = known;
        }
    }
    return nearest;
}

}  // namespace cohortex
