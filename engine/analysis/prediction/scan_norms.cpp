#include "engine/analysis/prediction/scan_norms.h"

#include "engine/cohort/connectivity.h"
#include "engine/cohort/quality.h"
#include "engine/core/descriptives.h"
#include "engine/core/parallel.h"

#include <cmath>

namespace cohortex {

Departure departureFrom(const Matrix& mean, const Scan& scan) {
    std::vector<double> own;
    std::vector<double> usual;
    double squares = 0;
    for (int from = 0; from < mean.rows(); ++from) {
        for (int to = 0; to < from; ++to) {
            if (std::isfinite(scan.connectivity(from, to))) {
                own.push_back(scan.connectivity(from, to));
                usual.push_back(mean(from, to));
                squares += (own.back() - usual.back()) * (own.back() - usual.back());
            }
        }
    }
    return own.empty() ? Departure()
                       : Departure{std::sqrt(squares / own.size()), std::fmin(1 - correlation(own, usual), 2)};
}

void ScanNorms::setLimits(const std::vector<Departure>& departures) {
    const std::vector<double> distances = convertAll(departures, &Departure::distance);
    const std::vector<double> mismatches = convertAll(departures, &Departure::mismatch);
    // A training scan is part of the mean, and so lies nearer to it than a new one can.
    const double allowance = departures.size() / (departures.size() - 1.0);
    usual = {median(distances), median(mismatches)};
    // A correlation cannot fall far below 0, so in a varied cohort the outlier rule alone would pass pure noise.
    limit = {outlierDistance(distances) * allowance,
             std::min(outlierDistance(mismatches) * allowance * allowance, 1 - (1 - usual.mismatch) / 4)};
}

ScanNorms measureNorms(const std::vector<Observation>& observations) {
    ScanNorms norms{.mean = meanConnectivity(observations)};
    norms.shortestScan =
        std::ranges::min(convertAll(observations, [](const auto& one) { return one.scan->timePoints; }));
    std::vector<Departure> departures(observations.size());
    parallelFor(std::ssize(observations),
                [&](int row) { departures[row] = departureFrom(norms.mean, *observations[row].scan); });
    norms.setLimits(departures);
    return norms;
}

Texts unusualFeatures(const ScanNorms& norms, const Scan& scan) {
    constexpr double kMostMissing = 0.2;
    const Departure departure = departureFrom(norms.mean, scan);
    Texts features;
    if (departure.distance > norms.limit.distance) {
        features.push_back(fmt::format("It is {:.1f} times as far from the training mean as a usual training scan.",
                                       departure.distance / norms.usual.distance));
    }
    if (departure.mismatch > norms.limit.mismatch) {
        features.push_back(
            fmt::format("Its connections correlate {:.2f} with the training mean, where {:.2f} is usual; "
                        "check the order of its regions and its preprocessing.",
                        1 - departure.mismatch, 1 - norms.usual.mismatch));
    }
    const double missing =
        static_cast<double>(scan.connectivity.array().isNaN().count()) / (norms.mean.size() - norms.mean.rows());
    if (missing > kMostMissing) {
        features.push_back(fmt::format("{:.0f}% of its connections are missing.", 100 * missing));
    }
    if (scan.timePoints > 0 && scan.timePoints < norms.shortestScan / 2) {
        features.push_back(fmt::format("It has {} time points; the shortest training scan had {}.", scan.timePoints,
                                       norms.shortestScan));
    }
    return features;
}

}  // namespace cohortex
