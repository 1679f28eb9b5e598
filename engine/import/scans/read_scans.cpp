#include "engine/import/scans/read_scans.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/connectivity.h"
#include "engine/cohort/halves.h"
#include "engine/core/ambiguity.h"
#include "engine/core/limits.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/path_fields.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/preprocess/scan_cleaning.h"
#include "engine/import/scans/matrix_repair.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <set>
#include <typeinfo>

namespace cohortex {
namespace {

constexpr int kFewestTimePoints = 3;

/// Leaves out time points with no value in any region, which is how pipelines mark censored volumes.
void dropCensoredRows(RawScan& raw) {
    if (raw.values.col(0).allFinite()) {
        return;
    }
    std::vector<int> kept;
    for (int row = 0; row < raw.values.rows(); ++row) {
        if (raw.values.row(row).array().isFinite().any()) {
            kept.push_back(row);
        }
    }
    if (std::ssize(kept) < raw.values.rows() && !kept.empty()) {
        raw.values = raw.values(kept, Eigen::all).eval();
        raw.notes.emplace_back("time points with no values are left out");
    }
}

/// Some pipelines write zeros for a censored volume.
void blankZeroRows(RawScan& raw) {
    for (auto row : raw.values.rowwise()) {
        if (row.size() > 3 && (row[0] == 0 || std::isnan(row[0])) && row.array().isFinite().any() &&
            !(row.array().abs() > 0).any()) {
            row.setConstant(NAN);
        }
    }
}

/// Keeps the columns that the range names, and of a matrix those rows too.
void keepRegionRange(RawScan& raw, const std::string& range, ScanForm form, const std::string& origin) {
    if (range.empty()) {
        return;
    }
    const Texts ends = splitText(range, ':');
    const double first = parseNumber(ends.front()).value_or(0);
    const double last = parseNumber(ends.back()).value_or(0);
    if (ends.size() != 2 || first < 1 || last <= first || last > static_cast<double>(raw.values.cols()) ||
        first != std::floor(first) || last != std::floor(last)) {
        throw UsageError("--region-range takes FIRST:LAST from 1 to {}, the regions of {}, not '{}'.",
                         raw.values.cols(), origin, range);
    }
    const auto start = static_cast<int>(first) - 1;
    const auto count = static_cast<int>(last) - start;
    const bool square = form == ScanForm::Matrix;
    raw.values = raw.values.block(square ? start : 0, start, square ? count : raw.values.rows(), count).eval();
    raw.columnNames.resize(namesRegions(raw.columnNames) ? raw.columnNames.size() : 0);
    const auto cut = [&](auto& items) {
        if (std::ssize(items) >= start + count) {
            items.erase(items.begin(), items.begin() + start);
            items.resize(count);
        }
    };
    cut(raw.columnNames);
    cut(raw.positions);
    raw.notes.push_back(fmt::format("only the regions {} to {} are read", first, last));
}

Scan scanOfSeries(RawScan& raw, const ScanLayout& layout, const Recipe& recipe, const std::string& origin) {
    if (!recipe.source.contents) {
        requireNoCutMatrix(raw.values, origin);
    }
    const std::array<Eigen::Index, 2> shape = {raw.values.rows(), raw.values.cols()};
    const int axis = layout.regionsInRows ? 0 : 1;
    const bool turned = shape[axis] != layout.regions && shape[1 - axis] == layout.regions &&
                        !namesRegions(layout.regionsInRows ? raw.rowNames : raw.columnNames);
    if (turned) {
        raw.notes.emplace_back("rows and columns are the other way round, and are swapped");
    }
    if (layout.regionsInRows != turned) {
        raw.values.transposeInPlace();
        std::swap(raw.columnNames, raw.rowNames);
    }
    keepRegionRange(raw, recipe.source.regionRange, ScanForm::Series, origin);
    requireRegionLimit(raw.values.cols(), origin);
    blankZeroRows(raw);
    if (layout.tablesBeside) {
        blankMarkedVolumes(raw);
    }
    if (recipe.cleaning.any()) {
        cleanScan(raw, origin, recipe.cleaning);
    }
    dropCensoredRows(raw);
    if (raw.values.rows() < kFewestTimePoints || raw.values.rows() > kMaxTimePoints || raw.values.cols() < 2) {
        throw Error("{} has {} time points of {} regions; a time series needs from {} to {}, and several regions.",
                    origin, raw.values.rows(), raw.values.cols(), kFewestTimePoints, kMaxTimePoints);
    }
    return scanFromTimeSeries(raw.values);
}

/// Where rows and columns name the same regions in different orders, the columns' order is kept.
void orderRowsAsColumns(RawScan& raw) {
    const std::set<std::string> names(raw.rowNames.begin(), raw.rowNames.end());
    if (raw.rowNames != raw.columnNames && names.size() == raw.rowNames.size() &&
        names == std::set(raw.columnNames.begin(), raw.columnNames.end())) {
        std::vector<int> rows;
        rows.reserve(names.size());
        for (const std::string& name : raw.columnNames) {
            rows.push_back(std::ranges::find(raw.rowNames, name) - raw.rowNames.begin());
        }
        raw.values = raw.values(rows, Eigen::all).eval();
    } else if (raw.columnNames.empty() || (!namesRegions(raw.columnNames) && namesRegions(raw.rowNames))) {
        raw.columnNames = raw.rowNames;
    }
}

Diagonal diagonalOf(const Eigen::MatrixXd& values) {
    const Eigen::ArrayXd diagonal = values.diagonal().array();
    const auto mostly = [&](const auto& holds) { return 2 * holds.count() > diagonal.size(); };
    const bool even = diagonal.maxCoeff() < diagonal.minCoeff() + kEqualWithin;
    // Streamlines also end in the region where they began, so weights have a large diagonal that varies.
    const bool weights = !even && diagonal.allFinite() && !(values.array() < 0).any() && (values.array() == 0).any();
    if ((even && diagonal.minCoeff() > kLeastCappedFisherZ) || (mostly(diagonal > kExtremeFisherZ) && !weights)) {
        return Diagonal::FisherZOfOne;
    }
    if (mostly((diagonal - 1).abs() < kEqualWithin)) {
        return Diagonal::Ones;
    }
    return !even && (diagonal < -kEqualWithin).any() ? Diagonal::Signed : Diagonal::Other;
}

Scan scanOfMatrix(RawScan& raw, const Recipe& recipe, const std::string& origin) {
    if (raw.values.rows() == 1 && raw.rowNames.size() == 1) {
        throw Error(
            "{}, column 1: '{:.40}' is not a number. As a name it leaves a row of {} numbers, which fill no matrix.",
            origin, raw.rowNames.front(), raw.values.cols());
    }
    if (raw.values.rows() != raw.values.cols() || raw.values.rows() < 2) {
        throw Error("{} has {} rows and {} columns, but a connectivity matrix is square. It is cut off, or is not of "
                    "the same kind as the other files.",
                    origin, raw.values.rows(), raw.values.cols());
    }
    if (recipe.cleaning.any()) {
        throw UsageError("Only time series can be cleaned, and {} is a matrix.", origin);
    }
    requireRegionLimit(raw.values.cols(), origin);
    orderRowsAsColumns(raw);
    keepRegionRange(raw, recipe.source.regionRange, ScanForm::Matrix, origin);
    if (!raw.scale && !recipe.source.scale && looksLikeCovariance(raw.values)) {
        raw.scale = Scale::Raw;
        raw.notes.emplace_back("the diagonal holds variances, so the values are covariances");
    }
    raw.diagonal = diagonalOf(raw.values);
    if (raw.diagonal == Diagonal::Signed && !raw.scale) {
        raw.scale = Scale::Raw;
    }
    return {repairedMatrix(raw.values, recipe.source.asymmetry, origin, raw.notes)};
}

}  // namespace

LoadedScan loadScan(const ScanEntry& entry, const ScanLayout& layout, const Recipe& recipe, bool withHalves) {
    RawScan raw = entry.read();
    Scan scan;
    std::string objection;
    try {
        scan = layout.form == ScanForm::Series ? scanOfSeries(raw, layout, recipe, entry.origin)
                                               : scanOfMatrix(raw, recipe, entry.origin);
        if (withHalves && layout.form == ScanForm::Series) {
            scan.halves = halvesOf(raw.values);
        }
    } catch (const TooLittleLeft& reason) {
        scan = scanFromTimeSeries(Eigen::MatrixXd::Zero(kFewestTimePoints, raw.values.cols()));
        objection = reason.what();
    }
    return {std::move(scan),
            entry.origin,
            std::move(raw.columnNames),
            std::move(raw.positions),
            raw.scale,
            raw.diagonal,
            std::move(raw.variable),
            std::move(raw.inputs),
            std::move(raw.notes),
            objection,
            entry.person};
}

void forEachScan(const Texts& people, const std::function<void(int)>& work) {
    const std::size_t allowed = contains(people, "") ? 0 : mostOddScans(people.size());
    Texts failures(people.size());
    std::atomic<std::size_t> count = 0;
    parallelFor(std::ssize(people), [&](int index) {
        try {
            if (count <= allowed) {
                work(index);
            }
        } catch (const Error& error) {
            if (typeid(error) != typeid(Error)) {
                throw;
            }
            failures[index] = error.what();
            ++count;
        }
    });
    const std::vector<int> failed =
        indicesWhere(std::ssize(people), [&](int index) { return !failures[index].empty(); });
    if (failed.size() > allowed) {
        throw Error("{}", failures[failed.front()]);
    }
    if (!failed.empty()) {
        throw Ambiguity(
            fmt::format("{} {} of the {} scans cannot be used. Correct the files, or do without them.",
                        failures[failed.front()], failed.size(), people.size()),
            "exclude",
            {{fmt::format("{}", fmt::join(distinctValues(itemsAt(people, failed)), ",")), "leave out their people"}});
    }
}

std::vector<LoadedScan> loadScans(const std::vector<ScanEntry>& entries, const ScanLayout& layout, const Recipe& recipe,
                                  const Job& job) {
    requireRegionLimit(recipe.source.regionRange.empty() ? layout.regions : 0, entries.front().origin);
    requireMemory(static_cast<double>(entries.size()) * layout.regions * layout.regions * sizeof(float),
                  fmt::format("A cohort of {} scans with {} regions", entries.size(), layout.regions));
    std::vector<LoadedScan> scans(entries.size());
    forEachScan(convertAll(entries, &ScanEntry::person), [&](int index) {
        job.report("Reading the scans", index, std::ssize(entries));
        scans[index] = loadScan(entries[index], layout, recipe, keepsHalves(index, std::ssize(entries)));
    });
    return scans;
}

std::vector<Note> gatheredNotes(const std::vector<LoadedScan>& scans) {
    std::map<std::string, Texts> variables;
    std::map<std::string, std::vector<std::string>> origins;
    for (const LoadedScan& scan : scans) {
        append(variables[scan.variable.text], scan.variable.mentions.cells);
        for (const std::string& note : std::set(scan.notes.begin(), scan.notes.end())) {
            origins[note].push_back(fileName(utf8Path(scan.origin)));
        }
    }
    std::vector<Note> notes;
    notes.reserve(origins.size() + 1);
    for (const auto& [note, where] : origins) {
        notes.push_back(where.size() == scans.size()
                            ? Note{"In every scan, " + note}
                            : Note{fmt::format("In {} of the scans, {}", where.size(), note), {.files = where}});
    }
    variables.erase("");
    for (const auto& [grounds, names] : variables) {
        notes.push_back({grounds, {.cells = distinctValues(names)}});
    }
    return notes;
}

}  // namespace cohortex
