#include "engine/import/scans/series_evidence.h"

#include "engine/import/files/file_names.h"
#include "engine/import/scans/scan_layout.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr Eigen::Index kExaminedCells = 100;

/// A corner of the values, or of their transpose, with gaps as 0 and each column centred.
Eigen::MatrixXd centredCorner(const RawScan& probe, bool turned) {
    const auto corner = probe.values.topLeftCorner(std::min(kExaminedCells, probe.values.rows()),
                                                   std::min(kExaminedCells, probe.values.cols()));
    Eigen::MatrixXd values = corner.array().isFinite().select(corner, 0);
    if (turned) {
        values.transposeInPlace();
    }
    values.rowwise() -= values.colwise().mean().eval();
    return values;
}

/// The correlation of each row with the next over all probes, apart from what a whole row or column shares.
Eigen::ArrayXd smoothness(const std::vector<RawScan>& probes, bool turned) {
    std::vector<Eigen::MatrixXd> corners =
        convertAll(probes, [&](const RawScan& probe) { return centredCorner(probe, turned); });
    const Eigen::Index rows = std::ranges::min(convertAll(corners, [](const auto& corner) { return corner.rows(); }));
    Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(std::max<Eigen::Index>(1, rows - 1));
    for (Eigen::MatrixXd& values : corners) {
        values.colwise() -= values.rowwise().mean().eval();
        for (Eigen::Index row = 1; row < rows; ++row) {
            sum[row - 1] += values.row(row - 1).normalized().dot(values.row(row).normalized());
        }
    }
    return sum / static_cast<double>(probes.size());
}

/// How well a column of one person correlates with that of the next. Scans in step would be a coincidence.
double likenessOfPeople(const std::vector<RawScan>& probes, bool turned) {
    double sum = 0;
    int count = 0;
    for (std::size_t index = 1; index < probes.size(); ++index) {
        const Eigen::MatrixXd one = centredCorner(probes[index - 1], turned);
        const Eigen::MatrixXd other = centredCorner(probes[index], turned);
        for (int column = 0;
             one.rows() == other.rows() && one.cols() == other.cols() && one != other && column < one.cols();
             ++column, ++count) {
            sum += one.col(column).normalized().dot(other.col(column).normalized());
        }
    }
    return count > 0 ? sum / count : 0;
}

/// Regions' signals share a unit, and a table's columns of voxels, millilitres and ratios do not.
bool mixesUnits(const RawScan& probe, bool turned) {
    const Eigen::VectorXd norms = centredCorner(probe, turned).colwise().norm();
    std::vector<double> spreads(norms.begin(), norms.end());
    std::erase_if(spreads, [](double spread) { return spread < 1e-8; });
    std::ranges::sort(spreads);
    return spreads.size() > 1 &&
           spreads[spreads.size() - 1 - spreads.size() / 8] > kMixedUnitsRatio * spreads[spreads.size() / 8];
}

/// Time points are at most counted, as "t1" and "TR 2" are.
bool areWords(const std::vector<std::string>& names) {
    std::set<std::string> words;
    for (std::string name : names) {
        std::erase_if(name,
                      [](char letter) { return std::string_view("0123456789.-").find(letter) != std::string::npos; });
        words.insert(name);
    }
    return words.size() > 2 || (words.size() == 2 && names.size() < 10);
}

bool countRegions(const std::vector<std::string>& names) {
    return !names.empty() && mentions(names.front(), "^(roi|region|node|parcel|area)");
}

}  // namespace

std::optional<bool> timeRunsAlongRows(const std::vector<RawScan>& probes) {
    const Eigen::ArrayXd down = smoothness(probes, false);
    const Eigen::ArrayXd along = smoothness(probes, true);
    const auto isTime = [](const Eigen::ArrayXd& axis, const Eigen::ArrayXd& other) {
        return axis.size() > kFewestSmoothSteps && axis.mean() > kLeastSmoothness &&
               axis.minCoeff() > kLeastLocalSmoothness && axis.mean() > other.mean() + kSmoothnessMargin;
    };
    const bool clear = probes.size() > 2 && (isTime(down, along) || isTime(along, down));
    return clear ? std::optional(along.mean() > down.mean()) : std::nullopt;
}

std::string doubtAboutSeries(const std::vector<RawScan>& probes) {
    const RawScan& first = probes.front();
    if (first.form == ScanForm::Series) {
        return {};
    }
    const auto measures = std::ranges::count_if(first.columnNames, [&](const std::string& name) {
        return first.columnNames.size() < kFewestAtlasColumns &&
               mentions(name, "volume|vol$|voxels|thick|surf_?area|^area$|curv|mm3|degree|strength|centrality|^(fa|md|"
                              "rd|alff|falff|reho|gm|wm|csf|mean|std|sd|min|max|median)$");
    });
    if (measures > 1) {
        return fmt::format("its columns are measures ({})", shortList(first.columnNames, 4));
    }
    if (areWords(first.columnNames) && (areWords(first.rowNames) || countRegions(first.rowNames))) {
        return fmt::format("both its rows ({}) and its columns ({}) have names, which time points have not",
                           shortList(first.rowNames, 2), shortList(first.columnNames, 2));
    }
    // So few columns are no time points, and nothing says that they are regions.
    const Eigen::Index fewest = kMostNarrowColumns * (areWords(first.rowNames) ? 2 : 1);
    const auto sameShape = [&](const RawScan& probe) {
        return probe.values.rows() == first.values.rows() && probe.values.cols() == first.values.cols();
    };
    if (probes.size() > 2 && first.values.cols() <= fewest && !namesRegions(first.columnNames) &&
        std::ranges::all_of(probes, sameShape) && !timeRunsAlongRows(probes)) {
        return fmt::format("it has only {} columns, and nothing changes smoothly down them", first.values.cols());
    }
    if (std::ranges::all_of(probes,
                            [](const RawScan& probe) { return mixesUnits(probe, false) || mixesUnits(probe, true); })) {
        return "its values are in units that differ hundreds of times";
    }
    if (likenessOfPeople(probes, false) > kMostLikenessInStep && likenessOfPeople(probes, true) > kMostLikenessInStep) {
        return "its values rise and fall alike in every person";
    }
    return {};
}

}  // namespace cohortex
