#include "engine/import/scans/value_scale.h"

#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/import/decision.h"
#include "engine/import/scans/value_profile.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// The profiles of a cohort, summed.
struct ValueCounts {
    double values = 0;  ///< Other than 0.
    double negative = 0;
    double beyondOne = 0;
    double beyondThree = 0;
    int scans = 0;
    int scansBeyondOne = 0;
    bool whole = true;
    float largest = 0;
    std::string place;                    ///< Of the largest.
    Diagonal diagonal = Diagonal::Other;  ///< Of most scans.
};

ValueCounts countValues(const std::vector<LoadedScan>& scans) {
    ValueCounts counts;
    for (const ValueProfile& profile : profilesOf(scans)) {
        const LoadedScan& loaded = scans[counts.scans++];
        counts.values += profile.edges - profile.zeros;
        counts.negative += profile.negative;
        counts.beyondOne += profile.beyondOne;
        counts.beyondThree += profile.beyondThree;
        counts.scansBeyondOne += profile.beyondOne > 0 ? 1 : 0;
        counts.whole = counts.whole && profile.whole;
        if (profile.largest > counts.largest) {
            counts.largest = profile.largest;
            counts.place =
                fmt::format("{:.4g} in {}, row {}, column {}", loaded.scan.connectivity(profile.row, profile.column),
                            loaded.origin, profile.row + 1, profile.column + 1);
        }
    }
    for (const Diagonal diagonal : {Diagonal::Ones, Diagonal::FisherZOfOne}) {
        counts.diagonal =
            2 * std::ranges::count(scans, diagonal, &LoadedScan::diagonal) > counts.scans ? diagonal : counts.diagonal;
    }
    return counts;
}

/// Whether the scans cancel out, as deviations from their own mean do.
bool areDeviations(const std::vector<LoadedScan>& scans) {
    Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(scans.front().scan.connectivity.cols() - 1);
    double squares = 0;
    for (const LoadedScan& loaded : scans) {
        const Eigen::ArrayXd edges = loaded.scan.connectivity.row(0).tail(sum.size()).cast<double>();
        sum += edges;
        squares += edges.square().sum();
    }
    return sum.size() > 4 && sum.square().sum() < kMostSumOfDeviations * squares;
}

std::vector<Ambiguity::Choice> scalesBeyondOne() {
    return {{"fisher-z", "all files hold Fisher z: convert them to r"},
            {"raw", "they are no correlations: keep them as they are"}};
}

Scale inferredScale(const ValueCounts& counts, const std::vector<LoadedScan>& scans, std::string& grounds) {
    using enum Scale;
    const auto choices = scalesBeyondOne();
    Decision<Scale> scale("scale", {{R, {"r", "correlations"}}, {FisherZ, choices[0]}, {Raw, choices[1]}});
    const auto keepIf = [&](bool found, Scale reading, const char* evidence) {
        scale.keep(found ? std::optional(reading) : std::nullopt, evidence);
    };
    for (const Scale told : {FisherZ, Raw}) {
        keepIf(2 * std::ranges::count(scans, told, &LoadedScan::scale) > std::ssize(scans), told,
               "their format, names or diagonal");
    }
    keepIf(counts.whole, Raw, "their being whole numbers");
    keepIf(counts.beyondThree > kLeastHugeStatistics * counts.values && counts.largest > kExtremeFisherZ, Raw,
           "the many that are beyond 3");
    keepIf(counts.diagonal == Diagonal::Other && areDeviations(scans), Raw, "their mean of 0 over the subjects");
    // Half of the connections beyond r = 0.76, and none negative, is no brain's Fisher z.
    const bool weights = counts.negative == 0 && counts.diagonal == Diagonal::Other;
    const bool withinOne = counts.largest <= kLargestCorrelation;
    keepIf(weights && (withinOne || 2 * counts.beyondOne > counts.values), Raw,
           "their diagonal and their lack of negative values");
    keepIf(withinOne, R, "their lying between -1 and 1");
    scale.strike(R, "values beyond 1");
    const bool common = 2 * counts.scansBeyondOne > counts.scans;
    const bool agreed = common || counts.diagonal == Diagonal::FisherZOfOne ||
                        (counts.diagonal == Diagonal::Other && counts.scansBeyondOne > 2 &&
                         counts.scansBeyondOne > kMostStrayShare * counts.scans);
    const bool plausible =
        counts.largest < kExtremeFisherZ || (common && counts.beyondThree < kMostHugeFisherZ * counts.values);
    keepIf(!weights && agreed && plausible, FisherZ, "the spread that the scans share");
    grounds = scale.grounds();
    return scale.take(weights ? fmt::format("No value is negative and some are beyond 1, up to {}. They may be "
                                            "positive Fisher z, or structural weights.",
                                            counts.place)
                              : fmt::format("A few values are too large for correlations, and unlike the rest; the "
                                            "largest is {}. If that is a mistake, correct the file.",
                                            counts.place));
}

const char* rawKind(const ValueCounts& counts) {
    if (counts.whole) {
        return counts.largest <= 1 ? "binary" : "counts, as in a structural matrix of streamlines";
    }
    return counts.negative > 0 ? "statistics" : "structural or other unsigned weights, such as FA";
}

void convertScan(Scan& scan, Scale scale) {
    scan.connectivity = scan.connectivity.unaryExpr(
        [=](float value) { return scale == Scale::FisherZ ? std::tanh(value) : std::clamp(value, -1.F, 1.F); });
    scan.connectivity.diagonal().setOnes();
}

}  // namespace

bool reconcileScales(std::vector<LoadedScan>& scans) {
    const auto ones = std::ranges::count(scans, Diagonal::Ones, &LoadedScan::diagonal);
    if (ones == 0 || ones == std::ssize(scans)) {
        return false;
    }
    const std::vector<ValueProfile> profiles = profilesOf(scans);
    int likeZ = 0;
    for (std::size_t index = 0; index < scans.size(); ++index) {
        if (profiles[index].largest >
            (scans[index].diagonal == Diagonal::Ones ? kLargestCorrelation : kExtremeFisherZ)) {
            return false;
        }
        likeZ += profiles[index].beyondOne > 0 ? 1 : 0;
    }
    if (likeZ < 2 || likeZ < kLeastShareLikeZ * (std::ssize(scans) - ones)) {
        return false;
    }
    for (LoadedScan& scan : scans) {
        if (std::exchange(scan.diagonal, Diagonal::Ones) != Diagonal::Ones) {
            convertScan(scan.scan, Scale::FisherZ);
            scan.scale.reset();
            scan.notes.emplace_back("the diagonal and the values are those of Fisher z, which is converted to r");
        }
    }
    return true;
}

bool statesScale(const std::vector<LoadedScan>& scans) {
    return std::ranges::all_of(
        scans, [](const LoadedScan& scan) { return scan.scale || scan.diagonal == Diagonal::FisherZOfOne; });
}

KindDifference strayValues(const std::vector<LoadedScan>& scans) {
    const std::vector<ValueProfile> profiles = profilesOf(scans);
    std::vector<int> within;
    std::vector<int> beyond;
    for (int scan = 0; scan < std::ssize(scans); ++scan) {
        (profiles[scan].beyondOne > 0 ? beyond : within).push_back(scan);
    }
    if (within.empty() || beyond.empty()) {
        return {};
    }
    // From scan to scan the largest values of Fisher z pass 1 gradually, and its diagonal is seldom 1.
    const auto largest = [&](int scan) { return profiles[scan].largest; };
    const float leastBeyond = largest(std::ranges::min(beyond, {}, largest));
    const bool few =
        beyond.size() <= std::max(2.0, kMostStrayShare * scans.size()) && beyond.size() <= kMostOddShare * scans.size();
    const bool apart = few ? leastBeyond > kClearGap || scans[beyond.front()].diagonal == Diagonal::Ones
                           : std::min(within.size(), beyond.size()) > 2 &&
                                 leastBeyond > kClearGap * largest(std::ranges::max(within, {}, largest));
    if (!apart) {
        return {};
    }
    return {fmt::format("In {} of the {} scans some values are too large for correlations, and on another scale than "
                        "the rest; the largest is {}.",
                        beyond.size(), scans.size(), countValues(scans).place),
            beyond.size() < within.size() ? beyond : within};
}

Scale settleScale(std::vector<LoadedScan>& scans, std::optional<Scale> asked, std::vector<Note>& notes) {
    const ValueCounts counts = countValues(scans);
    std::string grounds = "going by the options";
    const Scale scale = asked ? *asked : inferredScale(counts, scans, grounds);
    if (scale == Scale::R && counts.largest > kLargestCorrelation) {
        throw Ambiguity(fmt::format("The values cannot be correlations: the largest is {}.", counts.place), "scale",
                        scalesBeyondOne());
    }
    if (scale == Scale::Raw) {
        notes.push_back({fmt::format("The values (up to {:.4g}) are {}, {}. They are not treated as correlations, and "
                                     "are kept on their own scale",
                                     counts.largest, rawKind(counts), grounds)});
        return scale;
    }
    if (scale == Scale::FisherZ) {
        notes.push_back({fmt::format(
            "The values (up to {:.4g}) are taken for Fisher z, {}, and are converted to r for the whole cohort",
            counts.largest, grounds)});
    } else if (!asked) {
        notes.push_back({"The values are taken for correlations, " + grounds});
    }
    if (!asked && scale == Scale::R && counts.diagonal == Diagonal::FisherZOfOne) {
        notes.push_back({"The diagonal is like that of Fisher z, but no other value is beyond 1, so the values are "
                         "taken for r. If they are z, add --scale fisher-z"});
    }
    parallelFor(std::ssize(scans), [&](int index) { convertScan(scans[index].scan, scale); });
    return scale;
}

bool exceedsCorrelations(const std::vector<LoadedScan>& scans) {
    return countValues(scans).largest > kLargestCorrelation;
}

}  // namespace cohortex
