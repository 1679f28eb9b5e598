#include "engine/cohort/visit_times.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/descriptives.h"
#include "engine/core/text.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

constexpr double kDaysInYear = 365.25;
constexpr double kLongestStudy = 40 * kDaysInYear;

/// Nothing unless most people's values differ at each of their visits. The others get each visit's usual time, and so
/// do those whose span shows a placeholder such as 1900-01-01.
std::optional<std::vector<double>> timesFrom(const Cohort& cohort, std::vector<double> values,
                                             double longestSpan = INFINITY) {
    const auto visitOf = [&](int row) { return cohort.subjects[row].identity.visit; };
    std::map<VisitId, std::vector<double>> sinceFirst;
    std::vector<int> untimed;
    int returning = 0;
    int timed = 0;
    for (const auto& own : rowsOfPeople(cohort)) {
        const int visits = distinctCount(convertAll(own, visitOf));
        const bool known =
            std::ranges::none_of(own, [&](int row) { return std::isnan(values[row]); }) &&
            distinctCount(itemsAt(values, own)) >= visits &&
            std::ranges::max(itemsAt(values, own)) - std::ranges::min(itemsAt(values, own)) < longestSpan;
        returning += visits > 1 ? 1 : 0;
        timed += visits > 1 && known ? 1 : 0;
        for (const int row : own) {
            if (known) {
                sinceFirst[visitOf(row)].push_back(values[row] - values[own.front()]);
            } else {
                untimed.push_back(row);
            }
        }
    }
    if (timed == 0 || 5 * timed < 4 * returning) {
        return std::nullopt;
    }
    for (const int row : untimed) {
        values[row] = sinceFirst.contains(visitOf(row)) ? median(sinceFirst[visitOf(row)]) : kUnknown;
    }
    return values;
}

/// For nearly everybody. A person's rows are in the order of their visits.
bool risesWithVisits(const Cohort& cohort, const std::vector<double>& times) {
    const auto people = rowsOfPeople(cohort);
    const auto rises = [&](const std::vector<int>& own) { return std::ranges::is_sorted(itemsAt(times, own)); };
    return 10 * std::ranges::count_if(people, rises) >= 9 * std::ssize(people);
}

/// For names such as "baseline", "week4" and "month3": a time for each visit, in the unit of the first that has one.
VisitTimes timesInNames(const Texts& visits) {
    VisitTimes times{.source = "the visits' names"};
    double daysInUnit = 1;
    for (const std::string& visit : visits) {
        const std::optional<NamedTime> time = timeOfVisit(visit);
        if (time && times.unit.empty()) {
            times.unit = time->unit;
            daysInUnit = time->daysInUnit;
        }
        const double since = time ? time->count * (time->daysInUnit / daysInUnit) : 0;
        if (!times.ofRow.empty() && since <= times.ofRow.back()) {
            return {"visit", listOf(indicesBelow(std::ssize(visits))),
                    "the order of the visits, as if they were evenly spaced"};
        }
        times.ofRow.push_back(since);
    }
    return times;
}

/// From a column of dates, else from one such as "months", else from the ages.
std::optional<VisitTimes> recordedTimes(const Cohort& cohort) {
    // The parts of a date, such as "scan_day" and "year", count nothing.
    static const QRegularExpression counted(
        "^(?:study|follow(?:up)?|time(?:in)?|elapsed)?(?!day$|year$)(hour|day|week|month|year)s?"
        "(?:(?:since|from|after)(?:baseline|bl|first|randomi|start).*|bl)?$");
    const auto sourceOf = [&](int column) { return fmt::format("the column '{}'", cohort.columns[column]); };
    for (const int column : columnsOfScanDates(cohort)) {
        if (const auto days = timesFrom(cohort, readColumn(cohort, column).values, kLongestStudy)) {
            return VisitTimes{"year", convertAll(*days, [](double day) { return day / kDaysInYear; }),
                              sourceOf(column)};
        }
    }
    const std::vector<int> columns = indicesWhere(
        std::ssize(cohort.columns), [&](int column) { return !isVisitColumn(cohort, cohort.columns[column]); });
    for (const int column : columns) {
        if (const auto unit = counted.match(QString::fromStdString(nameKey(cohort.columns[column]))); unit.hasMatch()) {
            const auto countOf = [&](const Subject& row) {
                return parseNumber(row.attributes[column]).value_or(kUnknown);
            };
            if (const auto counts = timesFrom(cohort, convertAll(cohort.subjects, countOf));
                counts && risesWithVisits(cohort, *counts)) {
                return VisitTimes{unit.captured(1).toStdString(), *counts, sourceOf(column)};
            }
        }
    }
    for (const int column : columns) {
        if (covariateRole(cohort, column) == Role::Age) {
            if (const auto ages = timesFrom(cohort, readColumn(cohort, column).values)) {
                return VisitTimes{fmt::format("unit of '{}'", cohort.columns[column]), *ages, sourceOf(column)};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

void requireKnownOrder(const Source& source, const Texts& visits) {
    constexpr std::size_t kMostVisitsToPermute = 3;
    if (!source.visitOrder.empty() || !source.scanList.empty() || namesGiveOrder(visits)) {
        return;
    }
    std::vector<Ambiguity::Choice> choices;
    std::vector<int> order = indicesBelow(std::ssize(visits));
    do {
        choices.push_back({fmt::to_string(fmt::join(itemsAt(visits, order), ",")), "from first to last"});
    } while (visits.size() <= kMostVisitsToPermute && std::ranges::next_permutation(order).found);
    throw Ambiguity("This needs the order of the visits, and neither their names nor any dates show it.", "visit-order",
                    choices, visits.size() > kMostVisitsToPermute ? "Write the names in their true order." : "");
}

std::vector<int> columnsOfScanDates(const Cohort& cohort) {
    static const QRegularExpression other("birth|dob|consent|ent(?:er|ry)|export|modif|creat|updat|timestamp");
    static const QRegularExpression ofScan("scan|mri|eeg|meg|acq|imag");
    const auto nameOf = [&](int column) { return QString::fromStdString(nameKey(cohort.columns[column])); };
    std::vector<int> columns = indicesWhere(std::ssize(cohort.columns), [&](int column) {
        return !isVisitColumn(cohort, cohort.columns[column]) && !nameOf(column).contains(other) &&
               columnKind(cohort, column) == ColumnKind::Dates;
    });
    std::ranges::stable_partition(columns, [&](int column) { return nameOf(column).contains(ofScan); });
    return columns;
}

std::vector<double> knownTimes(const Cohort& cohort) {
    if (const std::optional<VisitTimes> recorded = recordedTimes(cohort)) {
        return recorded->ofRow;
    }
    const std::vector<int> columns = columnsOfScanDates(cohort);
    std::vector<double> years(cohort.size(), kUnknown);
    if (!columns.empty()) {
        const std::vector<double> days = readColumn(cohort, columns.front()).values;
        const double last = std::accumulate(days.begin(), days.end(), kUnknown,
                                            [](double one, double other) { return std::fmax(one, other); });
        // A date long before the others is a placeholder.
        years = convertAll(days, [&](double day) { return last - day < kLongestStudy ? day / kDaysInYear : kUnknown; });
    }
    return years;
}

VisitTimes visitTimes(const Cohort& cohort, const Texts& visits) {
    if (const std::optional<VisitTimes> recorded = recordedTimes(cohort)) {
        return *recorded;
    }
    requireKnownOrder(cohort.recipe.source, visits);
    const VisitTimes named = timesInNames(visits);
    return {named.unit,
            convertAll(cohort.subjects,
                       [&](const Subject& row) {
                           const auto visit = std::ranges::find(visits, row.identity.visit.name);
                           return visit == visits.end() ? kUnknown : named.ofRow[visit - visits.begin()];
                       }),
            named.source};
}

}  // namespace cohortex
