#include "engine/cohort/periods.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/follow_up.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visit_times.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"

#include <cmath>
#include <map>

namespace cohortex {
namespace {

/// When a visit was, by a cell of it. Only the order counts.
using WhenByCell = std::function<double(const std::string& cell, const std::string& visit)>;

double placeInSequence(const std::string& cell, const std::string& visit, const Texts& visitKeys) {
    const std::string sequence = nameKey(cell);
    const auto isThere = [&](const std::string& key) { return sequence.find(key) != std::string::npos; };
    return std::ranges::all_of(visitKeys, isThere) ? static_cast<double>(sequence.find(visitKey(visit))) : kUnknown;
}

std::vector<double> directionsOfChanges(const Cohort& cohort, int column, const WhenByCell& when) {
    const Texts visits = itemsAt(cohort.visitSummary->visits, cohort.visitSummary->used);
    const std::vector<int> columns = convertAll(visits, [&](const std::string& visit) {
        return findColumn(cohort.columns, fmt::format("{}@{}", cohort.columns[column], visit)).value_or(column);
    });
    return convertAll(cohort.subjects, [&](const Subject& person) {
        const double span = when(person.attributes[columns.back()], visits.back()) -
                            when(person.attributes[columns.front()], visits.front());
        return span / std::abs(span);
    });
}

std::vector<double> periodsOfScans(const Cohort& cohort, int column, const WhenByCell& when) {
    const std::vector<double> times = convertAll(
        cohort.subjects, [&](const Subject& scan) { return when(scan.attributes[column], scan.identity.visit.name); });
    std::vector<double> periods(times.size(), kUnknown);
    for (const std::vector<int>& own : rowsOfPeople(cohort)) {
        const std::vector<double> known = itemsAt(times, own);
        if (std::ranges::none_of(known, [](double time) { return std::isnan(time); })) {
            const std::set order(known.begin(), known.end());
            for (const int scan : own) {
                periods[scan] = static_cast<double>(1 + std::distance(order.begin(), order.find(times[scan])));
            }
        }
    }
    return periods;
}

/// Whether nearly everybody has a value, it changes with a person's visit, and one visit has several.
bool showsOrders(const Cohort& cohort, const Variable& period) {
    const std::vector<int> known = indicesWhere(cohort.size(), [&](int row) { return period.isKnown(row); });
    const auto variesWithin = [&](const auto& keyOf) {
        return std::ranges::any_of(groupedBy(known, keyOf), [&](const std::vector<int>& rows) {
            return distinctCount(itemsAt(period.values, rows)) > 1;
        });
    };
    return 5 * std::ssize(known) >= 4 * std::ssize(cohort.subjects) &&
           variesWithin([&](int row) { return cohort.subjects[row].identity.visit; }) &&
           (analysesChange(cohort) || variesWithin([&](int row) { return cohort.subjects[row].person(); }));
}

/// Whether the import has made a cross-over's periods its visits, while the column "visit" still names the treatments.
bool visitColumnHoldsConditions(const Cohort& cohort) {
    const std::optional<int> column = findColumn(cohort.columns, "visit");
    return column && !onlyTellsVisit(cohort.subjects, *column);
}

}  // namespace

bool tellsVisit(const Cohort& cohort, const Variable& variable) {
    std::map<VisitId, double> values;
    for (int scan = 0; scan < cohort.size(); ++scan) {
        const double value = variable.values[scan];
        if (!std::isnan(value) &&
            values.try_emplace(cohort.subjects[scan].identity.visit, value).first->second != value) {
            return false;
        }
    }
    return variable.varies();
}

std::optional<Variable> periodVariable(const Cohort& cohort) {
    const bool change = analysesChange(cohort);
    if (change ? analysesSlope(cohort) : !poolsVisits(cohort)) {
        return std::nullopt;
    }
    const Texts visits = visitNames(cohort);
    if (!change && visitColumnHoldsConditions(cohort)) {
        return classVariable({Role::Column, kPeriod},
                             convertAll(cohort.subjects, [](const Subject& scan) { return scan.identity.visit.name; }));
    }
    const Texts keys = convertAll(visits, visitKey);
    // Nobody has "post" before "pre", but treatments may be called A and B.
    const auto isLetter = [](const std::string& key) { return key.size() == 1 && !parseNumber(key); };
    if (namesGiveOrder(visits) && !std::ranges::all_of(keys, isLetter)) {
        return std::nullopt;
    }
    std::vector<std::pair<int, WhenByCell>> sources;
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        const std::string name = nameKey(cohort.columns[column]);
        if (contains(Texts{"period", "studyperiod", "trialperiod", "treatmentperiod"}, name)) {
            sources.emplace(sources.begin(), column, [](const std::string& cell, const std::string&) {
                return parseNumber(cell).value_or(kUnknown);
            });
        } else if (name.find("seq") != std::string::npos || name.find("order") != std::string::npos) {
            sources.emplace_back(column, [&](const std::string& cell, const std::string& visit) {
                return placeInSequence(cell, visit, keys);
            });
        }
    }
    for (const int column : columnsOfScanDates(cohort)) {
        sources.emplace_back(
            column, [](const std::string& cell, const std::string&) { return dayOfDate(cell).value_or(kUnknown); });
    }
    for (const auto& [column, when] : sources) {
        Variable period{.key = {Role::Column, fmt::format("{}{}", kPeriod, change ? kChangeEnding : "")},
                        .values = (change ? directionsOfChanges : periodsOfScans)(cohort, column, when)};
        if (showsOrders(cohort, period)) {
            return period;
        }
    }
    return std::nullopt;
}

std::vector<Variable> occasionVariables(const Cohort& cohort, const Variable& effect) {
    const auto varies = [&](const std::vector<int>& scans) {
        return Variable{.values = itemsAt(effect.values, scans)}.varies();
    };
    const std::optional<int> column = findColumn(cohort.columns, "visit");
    const bool isVisit = tellsVisit(cohort, effect);
    std::vector<Variable> occasions;
    if (!poolsVisits(cohort) ||
        (!isVisit && (!column || effect.key == kAge || std::ranges::none_of(rowsOfPeople(cohort), varies)))) {
        return occasions;
    }
    if (const auto period = periodVariable(cohort); period && !measuresTheSame(*period, effect)) {
        occasions.push_back(*period);
    }
    if (!isVisit && !visitColumnHoldsConditions(cohort)) {
        occasions.push_back(readColumn(cohort, *column));
    }
    return occasions;
}

}  // namespace cohortex
