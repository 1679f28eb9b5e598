#include "engine/cohort/covariates.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace cohortex {
namespace {

constexpr std::size_t kMostCovariateLevels = 100;
constexpr double kOldestAge = 125;
constexpr double kLargestMotion = 90;

class CovariateReader {
public:
    explicit CovariateReader(Cohort& cohort) : cohort_(cohort) {
        for (const std::string& name : cohort.recipe.target.columns()) {
            if (const auto column = name.empty() ? std::nullopt : findColumn(cohort.columns, name)) {
                targetColumns_.insert(*column);
            }
        }
    }

    /// Nothing if there is no such column, or if the target comes from it.
    std::optional<int> usable(const std::string& name, std::optional<ColumnRole> role = {}) {
        const auto column = name.empty() && role ? usualColumn(cohort_.columns, *role)
                            : name == kNoColumn  ? std::nullopt
                                                 : std::optional(requireColumn(cohort_.columns, name));
        if (column && holdsTarget(*column)) {
            cohort_.notes.push_back(
                {.text = fmt::format("The {} from '{}', so it is no covariate",
                                     cohort_.predictsScore() ? "score comes" : "groups come", cohort_.columns[*column]),
                 .kind = NoteKind::Choice});
            return std::nullopt;
        }
        return column;
    }

    bool holdsTarget(int column) const { return targetColumns_.contains(column); }

    /// One for each subject; all empty without a column.
    Texts cells(std::optional<int> column) const {
        return column ? unifiedSpellings(
                            convertAll(cohort_.subjects, [&](const Subject& one) { return one.attributes[*column]; }))
                      : Texts(cohort_.size());
    }

private:
    Cohort& cohort_;
    std::set<int> targetColumns_;
};

/// Tables mark an unknown age or motion with a negative number or a row of nines. Ages may be in months or days, so
/// what is too large depends on the others.
void blankImpossibleValues(Texts& cells, const char* what, double largestUsual, std::vector<Note>& notes) {
    std::vector<double> known;
    for (const std::string& cell : cells) {
        if (const auto value = parseNumber(cell)) {
            known.push_back(*value);
        }
    }
    if (known.empty()) {
        return;
    }
    std::ranges::sort(known);
    const double quartile = known[known.size() / 4];
    const double median = known[known.size() / 2];
    // Centred values are negative about half of the time, and differ from each other.
    const bool centred = std::set(known.begin(), std::ranges::lower_bound(known, 0.0)).size() > 3;
    std::set<std::string> impossible;
    for (std::string& cell : cells) {
        const double value = parseNumber(cell).value_or(0);
        const bool code = value == 999 || value == 9999 || value == 888 || value == 777;
        if ((value < 0 && (!centred || value <= -99)) ||
            (value > largestUsual &&
             (code ? value > 2 * quartile || quartile == value : median < largestUsual * 0.7))) {
            impossible.insert(std::exchange(cell, {}));
        }
    }
    if (!impossible.empty()) {
        notes.push_back({fmt::format("Some {} are impossible, and count as missing", what),
                         {.cells = {impossible.begin(), impossible.end()}},
                         NoteKind::Choice});
    }
}

bool namesAScanner(const std::string& column) {
    constexpr std::array words{"scanner", "manufacturer", "vendor", "fieldstrength", "coil"};
    const std::string name = nameKey(column);
    return name.starts_with("site") || lowered(column).ends_with("_site") ||
           std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
}

void addFurtherCovariate(Cohort& cohort, const std::string& name, Texts cells) {
    cells = cleanedCells(std::move(cells), name, cohort.notes);
    const bool numeric = std::ranges::all_of(cells, [](const auto& cell) { return cell.empty() || parseNumber(cell); });
    if (const std::size_t levels = std::set(cells.begin(), cells.end()).size();
        !numeric && levels > kMostCovariateLevels) {
        throw Error("The covariate '{}' holds text with {} different values, and the limit is {}. Choose a column of "
                    "numbers or of classes.",
                    name, levels, kMostCovariateLevels);
    }
    for (int index = 0; index < cohort.size(); ++index) {
        if (!cells[index].empty()) {
            cohort.subjects[index].observation.covariates.others[name] = cells[index];
        }
    }
}

/// Scanners beside the site count unasked. Their numbers are names, and a column with hardly any repeats names none.
void addScanners(Cohort& cohort, const std::string& name, Texts cells) {
    if (const std::size_t levels = std::set(cells.begin(), cells.end()).size();
        levels > kMostCovariateLevels || (levels > 1 && 4 * levels > cells.size())) {
        return;
    }
    for (std::string& cell : cells) {
        cell.insert(0, parseNumber(cell) ? kScannerNumber : "");
    }
    addFurtherCovariate(cohort, name, std::move(cells));
}

}  // namespace

void assignCovariates(Cohort& cohort) {
    const Source& source = cohort.recipe.source;
    CovariateReader reader(cohort);
    const std::optional<int> site = reader.usable(source.siteColumn, ColumnRole::Site);
    cohort.siteColumn = site ? cohort.columns[*site] : "";
    const Texts sites = reader.cells(site);
    const Texts sexes = reader.cells(reader.usable(source.sexColumn, ColumnRole::Sex));
    Texts ages = reader.cells(reader.usable(source.ageColumn, ColumnRole::Age));
    Texts motions = reader.cells(reader.usable(source.motionColumn, ColumnRole::Motion));
    blankImpossibleValues(ages, "ages", kOldestAge, cohort.notes);
    blankImpossibleValues(motions, "motions", kLargestMotion, cohort.notes);

    std::set<std::string> unread;
    const auto number = [&](const std::string& cell) {
        const auto value = cellNumber(cell);
        const bool known = value && std::isfinite(*value);
        if (!cell.empty() && !known) {
            unread.insert(fmt::format("'{}'", cell));
        }
        return known ? value : std::nullopt;
    };
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].observation.covariates = {sites[index], sexLetter(sexes[index]), number(ages[index]),
                                                         number(motions[index])};
    }
    if (!unread.empty()) {
        cohort.notes.push_back({"Some ages or motions are not numbers, and count as missing",
                                {.cells = {unread.begin(), unread.end()}},
                                NoteKind::Choice});
    }
    for (int column = 0; column < std::ssize(cohort.columns) && source.siteColumn != kNoColumn; ++column) {
        if (column != site && namesAScanner(cohort.columns[column]) && !reader.holdsTarget(column)) {
            addScanners(cohort, cohort.columns[column], reader.cells(column));
        }
    }
    for (const std::string& name : cohort.recipe.target.covariates) {
        if (const auto column = reader.usable(name)) {
            addFurtherCovariate(cohort, cohort.columns[*column], reader.cells(column));
        }
    }
}

}  // namespace cohortex
