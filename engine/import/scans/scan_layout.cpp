#include "engine/import/scans/scan_layout.h"

#include "engine/core/ambiguity.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/edge_layout.h"
#include "engine/import/scans/matrix_repair.h"
#include "engine/import/scans/series_evidence.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace cohortex {
namespace {

constexpr int kProbedScans = 8;
constexpr int kProbedColumns = 120;

using Shape = std::array<int, 2>;

Shape shapeOf(const RawScan& scan) {
    return {static_cast<int>(scan.values.rows()), static_cast<int>(scan.values.cols())};
}

ScanForm formOf(const RawScan& scan) {
    if (scan.form != ScanForm::Unknown) {
        return scan.form;
    }
    if (scan.values.rows() != scan.values.cols()) {
        return ScanForm::Series;
    }
    const Eigen::ArrayXd diagonal = scan.values.diagonal().array();
    const bool evenDiagonal = ((diagonal - diagonal[0]).abs() < kSameWithin || !diagonal.isFinite()).all();
    const bool namedAlike = namesRegions(scan.rowNames) && std::ranges::is_permutation(scan.rowNames, scan.columnNames);
    return evenDiagonal || namedAlike || looksSymmetric(scan.values) ? ScanForm::Matrix : ScanForm::Unknown;
}

ScanForm decideForm(const std::vector<RawScan>& probes, const Recipe& recipe, const std::string& origin) {
    if (recipe.source.contents == Contents::Series || recipe.source.contents == Contents::Matrices) {
        return recipe.source.contents == Contents::Series ? ScanForm::Series : ScanForm::Matrix;
    }
    const auto series = std::ranges::count(probes, ScanForm::Series, formOf);
    const auto matrices = std::ranges::count(probes, ScanForm::Matrix, formOf);
    if (series + matrices == 0) {
        throw Ambiguity(fmt::format("{} is square but not symmetric.", origin), "contents",
                        {{"matrices", "directed connectivity"}, {"series", "as many time points as regions"}});
    }
    const auto mayBeEdges = [](const RawScan& probe) {
        const auto [few, many] = std::ranges::minmax(shapeOf(probe));
        return probe.form == ScanForm::Unknown && few <= kMostRowsOfEdges && many > few * kMostRowsOfEdges &&
               isEdgeCount(many) && probe.values.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>() <= kLargestCorrelation;
    };
    if (!recipe.source.contents && !recipe.source.orientation && std::ranges::all_of(probes, mayBeEdges)) {
        throw Ambiguity(
            fmt::format("{} holds a few long rows of values between -1 and 1.", origin), "contents",
            {{"rows", "each holds the edges of a band or a visit"}, {"series", "time series of a few regions"}});
    }
    return series > matrices ? ScanForm::Series : ScanForm::Matrix;
}

/// The commonest length of an axis, and the number of scans that have another.
std::pair<int, int> usualLength(const std::vector<Shape>& shapes, int axis) {
    std::map<int, int> counts;
    for (const Shape& shape : shapes) {
        ++counts[shape[axis]];
    }
    const auto usual = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
    return {usual->first, std::ssize(shapes) - usual->second};
}

/// Whether the rows are what the scans share, if the other axis differs in at least so many more scans.
std::optional<bool> rowsAreShared(const std::vector<Shape>& shapes, int margin) {
    const int rows = usualLength(shapes, 0).second;
    const int columns = usualLength(shapes, 1).second;
    const bool clear =
        std::abs(rows - columns) >= margin && std::min(rows, columns) <= kMostOddShare * std::ssize(shapes);
    return clear ? std::optional(rows < columns) : std::nullopt;
}

/// The correlations among the first columns, less their mean at each distance, which autocorrelation would explain.
Eigen::VectorXf correlationPattern(const Eigen::MatrixXd& values, int columns) {
    Eigen::MatrixXd centred = values.array().isFinite().select(values, 0);
    centred.rowwise() -= centred.colwise().mean().eval();
    centred.colwise() -= centred.rowwise().mean().eval();
    Matrix unit = centred.leftCols(columns).cast<float>();
    for (auto column : unit.colwise()) {
        column.normalize();
    }
    const Matrix correlations = columnProducts(unit, unit);
    Eigen::VectorXf pattern(columns * (columns - 1) / 2);
    for (int lag = 1, at = 0; lag < columns; at += columns - lag++) {
        pattern.segment(at, columns - lag) = correlations.diagonal(lag).array() - correlations.diagonal(lag).mean();
    }
    return pattern.normalized();
}

/// People's brains agree in which regions correlate, and their scans do not agree in which moments do.
std::optional<bool> rowsCorrelateAlike(const std::vector<RawScan>& probes) {
    const auto count = static_cast<double>(probes.size());
    std::array<double, 2> agreement{};
    std::array<double, 2> chance{};
    for (const int axis : {0, 1}) {
        int length = kProbedColumns;
        for (const RawScan& probe : probes) {
            length = std::min(length, shapeOf(probe)[axis]);
        }
        if (length < 4 || count < 3) {
            return std::nullopt;
        }
        Eigen::VectorXf sum = Eigen::VectorXf::Zero(length * (length - 1) / 2);
        for (const RawScan& probe : probes) {
            sum += correlationPattern(axis == 0 ? Eigen::MatrixXd(probe.values.transpose()) : probe.values, length);
        }
        agreement[axis] = (sum.squaredNorm() - count) / (count * (count - 1));
        chance[axis] = 1 / std::sqrt(sum.size() * count * (count - 1) / 2);
    }
    const int best = agreement[0] > agreement[1] ? 0 : 1;
    const bool clear = agreement[best] > std::max({kLeastSharedPattern, kPatternOverChance * chance[best],
                                                   kPatternOverOtherAxis * agreement[1 - best]});
    return clear ? std::optional(best == 0) : std::nullopt;
}

/// The last resort, which reads every scan.
std::optional<bool> rowsAreSharedByAll(const std::vector<ScanEntry>& entries, const Job& job) {
    std::vector<Shape> shapes(entries.size());
    parallelFor(std::ssize(entries), [&](int index) {
        job.report("Comparing the sizes of the scans", index, std::ssize(entries));
        shapes[index] = shapeOf(entries[index].read());
    });
    // One odd file may have lost a region rather than time points.
    const bool tall = usualLength(shapes, 0).first > usualLength(shapes, 1).first;
    return rowsAreShared(shapes, rowsAreShared(shapes, 1) == false && tall ? 1 : 2);
}

/// The reading is whether the regions are in rows.
Decision<bool> orientationOf(const std::vector<ScanEntry>& entries, const std::vector<RawScan>& probes,
                             const Recipe& recipe, const std::set<int>& atlasSizes, const Job& job) {
    const std::vector<Shape> shapes = convertAll(probes, shapeOf);
    const int rows = usualLength(shapes, 0).first;
    const int columns = usualLength(shapes, 1).first;
    Decision<bool> inRows("orientation",
                          {{false, {"regions-in-columns", fmt::format("{} regions, {} time points", columns, rows)}},
                           {true, {"regions-in-rows", fmt::format("{} regions, {} time points", rows, columns)}}});
    const RawScan& first = probes.front();
    const auto onlyOne = [](bool ofRows, bool ofColumns) {
        return ofRows == ofColumns ? std::nullopt : std::optional(ofRows);
    };
    const std::optional<Orientation> asked = recipe.source.orientation;
    inRows.keep(onlyOne(asked == Orientation::RegionsInRows, asked == Orientation::RegionsInColumns), "the options");
    inRows.keep(onlyOne(false, first.form == ScanForm::Series), "their format");
    inRows.keep(onlyOne(atlasSizes.contains(rows), atlasSizes.contains(columns)), "the number of regions in the atlas");
    inRows.keep(
        onlyOne(namesRegions(first.rowNames) && !parseNumber(first.rowNames.front()), namesRegions(first.columnNames)),
        "the regions' names");
    if (!inRows.open()) {
        return inRows;
    }
    const std::optional<bool> bySize = rowsAreShared(shapes, 2);
    const std::optional<bool> bySmoothness = timeRunsAlongRows(probes);
    const std::optional<bool> byValues = bySmoothness ? bySmoothness : rowsCorrelateAlike(probes);
    // It may be the regions that vary in number, while every scan is as long.
    if (bySize && byValues && bySize != byValues) {
        return inRows;
    }
    inRows.keep(bySize, "the size that the subjects share");
    inRows.keep(byValues, bySmoothness ? "their smoothness along time" : "the correlations that the subjects share");
    // Headers such as R's "V1, V2" name variables, which a table holds in its columns.
    inRows.keep(onlyOne(false, !first.columnNames.empty() && !parseNumber(first.columnNames.front()) &&
                                   shapes[0][0] > shapes[0][1]),
                "the header");
    inRows.keep(inRows.open() ? rowsAreSharedByAll(entries, job) : std::nullopt, "the size that the subjects share");
    return inRows;
}

}  // namespace

ScanLayout decideLayout(const std::vector<ScanEntry>& entries, const Recipe& recipe, const std::set<int>& atlasSizes,
                        const Job& job) {
    const std::vector<int> probed = evenSample(indicesBelow(std::ssize(entries)), kProbedScans);
    std::vector<RawScan> probes(probed.size());
    parallelFor(std::ssize(probes), [&](int index) {
        job.throwIfCancelled();
        try {
            probes[index] = entries[probed[index]].read();
        } catch (const Error&) {
            const std::exception_ptr cause = std::current_exception();
            // A damaged scan is named when all are read, and until then a neighbour stands in.
            try {
                probes[index] = entries[(probed[index] + 1) % entries.size()].read();
            } catch (const Error&) {
                std::rethrow_exception(cause);
            }
        }
    });
    const std::vector<Shape> shapes = convertAll(probes, shapeOf);
    ScanLayout layout{decideForm(probes, recipe, entries.front().origin)};
    if (layout.form == ScanForm::Series) {
        for (int index = 0; index < std::ssize(probes) && !recipe.source.contents; ++index) {
            requireNoCutMatrix(probes[index].values, entries[probed[index]].origin);
        }
        if (const std::string doubt =
                recipe.source.contents || recipe.source.orientation ? "" : doubtAboutSeries(probes);
            !doubt.empty()) {
            throw Error("{} is no matrix, and does not behave like a time series: {}. Connectivity cannot be computed "
                        "from a table of regional measures. Choose other files with --glob or, if these are time "
                        "series after all, add --contents series.",
                        entries.front().origin, doubt);
        }
        const Decision<bool> inRows = orientationOf(entries, probes, recipe, atlasSizes, job);
        layout.regionsInRows = inRows.take(fmt::format("The time series have {} rows and {} columns, and no names, "
                                                       "atlas or difference in length settles which are the regions.",
                                                       usualLength(shapes, 0).first, usualLength(shapes, 1).first));
        layout.note =
            fmt::format("The scans are time series with regions in {}, {}. Connectivity is their Pearson correlation",
                        layout.regionsInRows ? "rows" : "columns", inRows.grounds());
        layout.tablesBeside = haveTablesBeside(convertAll(entries, &ScanEntry::file));
    }
    layout.regions = usualLength(shapes, layout.regionsInRows ? 0 : 1).first;
    return layout;
}

bool namesRegions(const std::vector<std::string>& names) {
    if (names.empty()) {
        return false;
    }
    static const std::set<std::string> counters = {"",       "x",       "v", "var", "col", "col_",
                                                   "column", "column_", "t", "t_",  "tr"};
    const std::size_t digits = std::min(names[0].find_first_of("0123456789"), names[0].size());
    const std::string prefix = names[0].substr(0, digits);
    const auto first = parseNumber(names[0].substr(digits));
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (!first || *first > 1 || !names[index].starts_with(prefix) ||
            parseNumber(names[index].substr(digits)) != *first + index) {
            return true;
        }
    }
    return !counters.contains(lowered(prefix));
}

}  // namespace cohortex
