#include "engine/cohort/quality.h"

#include "engine/cohort/confounding.h"
#include "engine/cohort/group_mean.h"
#include "engine/core/descriptives.h"
#include "engine/core/parallel.h"
#include "engine/core/sums.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <fmt/format.h>
#include <limits>

namespace cohortex {
namespace {

/// In robust standard deviations above the median (Iglewicz and Hoaglin).
constexpr double kOutlierScore = 3.5;
constexpr double kDeviationsPerMad = 1.4826;
constexpr std::size_t kFewestForOutliers = 8;
constexpr double kHighMotionMillimetres = 0.5;

SubjectQuality measureScan(const Scan& scan, const Matrix& mean) {
    SubjectQuality quality{.timePoints = scan.timePoints};
    const int regions = static_cast<int>(mean.rows());
    double squares = 0;
    double connections = 0;
    Matrix differences(1, regions);
    for (int region = 0; region < regions; ++region) {
        differences = scan.connectivity.row(region) - mean.row(region);
        double sum = exactSquaredNorm(differences);
        Eigen::Index present = regions - 1;
        // Few rows have a missing value, and picking those out is slow.
        if (!std::isfinite(sum)) {
            const Eigen::ArrayXf difference = differences.transpose();
            sum = difference.isFinite().select(difference, 0).cast<double>().square().sum();
            present = difference.isFinite().count() - (std::isfinite(difference[region]) ? 1 : 0);
        }
        squares += sum;
        connections += static_cast<double>(present);
        if (present == 0) {
            quality.missingRegions.push_back(region);
        }
    }
    quality.distance = connections > 0 ? std::sqrt(squares / connections) : 0;
    return quality;
}

std::vector<std::string> flagsOf(const SubjectQuality& quality, const Covariates& covariates, double usualLength) {
    std::vector<std::string> flags;
    if (const auto missing = quality.missingRegions.size(); missing > 0) {
        flags.push_back(fmt::format("{} missing region{}", missing, missing == 1 ? "" : "s"));
    }
    if (quality.timePoints > 0 && quality.timePoints < usualLength / 2) {
        flags.push_back(fmt::format("short scan ({} time points)", quality.timePoints));
    }
    if (quality.outlier) {
        flags.emplace_back("far from the cohort mean");
    }
    if (covariates.number(kMotion) > kHighMotionMillimetres) {
        flags.push_back(fmt::format("high motion ({:.2f})", covariates.number(kMotion)));
    }
    return flags;
}

/// The import has put the copies of a scan into one unit, so only those need comparing.
void flagCopies(const Cohort& cohort, QualityReport& report) {
    // Two people's scans lie further from each other than from the mean.
    constexpr double kCopyShareOfDistance = 0.35;
    constexpr std::size_t kLargestUnit = 20;
    for (const auto& unit :
         groupedBy(indicesBelow(cohort.size()), [&](int row) { return cohort.subjects[row].unit; })) {
        for (const int one : unit.size() > kLargestUnit ? std::vector<int>() : unit) {
            const Subject& own = cohort.subjects[one];
            for (const int row : unit) {
                const Subject& other = cohort.subjects[row];
                if (other.person() != own.person() &&
                    measureScan(*own.observation.scan, other.connectivity()).distance <
                        kCopyShareOfDistance * report.subjects[one].distance) {
                    report.subjects[one].flags.push_back("copy of another person's scan");
                    break;
                }
            }
        }
    }
}

}  // namespace

double outlierDistance(std::vector<double> distances) {
    std::erase_if(distances, [](double distance) { return distance <= 0; });
    if (distances.size() < kFewestForOutliers) {
        return std::numeric_limits<double>::infinity();
    }
    // Distances are skewed to the right, so the rule is applied to their logarithms.
    std::ranges::transform(distances, distances.begin(), [](double distance) { return std::log(distance); });
    const double centre = median(distances);
    for (double& value : distances) {
        value = std::abs(value - centre);
    }
    // Where all scans are much alike, a few per cent more is far in deviations but no cause for doubt.
    return std::exp(centre + std::max(kOutlierScore * kDeviationsPerMad * median(distances), std::log(1.25)));
}

QualityReport checkQuality(const Cohort& cohort, const Job& job) {
    if (cohort.subjects.empty()) {
        return {};
    }
    std::vector<double> lengths(cohort.size());
    std::ranges::transform(cohort.subjects, lengths.begin(),
                           [](const Subject& subject) { return subject.observation.scan->timePoints; });
    const Matrix mean = groupMean(cohort);

    QualityReport report{std::vector<SubjectQuality>(cohort.size()), findConfounds(cohort)};
    std::atomic<int> done = 0;
    parallelFor(cohort.size(), [&](int index) {
        report.subjects[index] = measureScan(*cohort.subjects[index].observation.scan, mean);
        job.report("Checking quality", ++done, cohort.size());
    });
    std::vector<double> distances(cohort.size());
    std::ranges::transform(report.subjects, distances.begin(), &SubjectQuality::distance);
    const double farthestUsual = outlierDistance(distances);
    const double usualLength = median(lengths);
    for (int index = 0; index < cohort.size(); ++index) {
        report.subjects[index].outlier = distances[index] > farthestUsual;
        report.subjects[index].flags =
            flagsOf(report.subjects[index], cohort.subjects[index].observation.covariates, usualLength);
    }
    flagCopies(cohort, report);
    return report;
}

}  // namespace cohortex
