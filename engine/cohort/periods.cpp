#include "engine/cohort/periods.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/follow_up.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visit_times.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace cohortex {
namespace {

/// When a visit was, by a cell of it. Only the order counts.
using WhenByCell = std::function<double(const std::string& cell, const std::string& visit)>;

/// From such as "2", "P2" or "Period 2".
double periodNumber(const std::string& cell) {
    static const QRegularExpression numbered(R"(^\D*(\d+)\D*$)");
    return parseNumber(cell).value_or(
        parseNumber(numbered.match(QString::fromStdString(cell)).captured(1).toStdString()).value_or(kUnknown));
}

/// From such as "drug-placebo" or, of two visits, "drug first".
double placeInSequence(const std::string& cell, const std::string& visit, const Texts& visitKeys) {
    const std::string sequence = nameKey(cell);
    const auto isThere = [&](const std::string& key) { return sequence.find(key) != std::string::npos; };
    if (std::ranges::all_of(visitKeys, isThere)) {
        return static_cast<double>(sequence.find(visitKey(visit)));
    }
    const bool namesFirst = visitKeys.size() == 2 && isThere("first") && std::ranges::any_of(visitKeys, isThere);
    return !namesFirst ? kUnknown : isThere(visitKey(visit)) ? 0 : 1;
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
    return placesInTime(times, rowsOfPeople(cohort));
}

/// Whether nearly everybody has a value, it changes with a person's visit, and more people differ from the usual order
/// than a mistyped date would explain.
bool showsOrders(const Cohort& cohort, const Variable& period) {
    const std::vector<int> known = indicesWhere(cohort.size(), [&](int row) { return period.isKnown(row); });
    std::ptrdiff_t unusual = 0;
    for (const std::vector<int>& rows :
         groupedBy(known, [&](int row) { return cohort.subjects[row].identity.visit; })) {
        const auto alike = groupedBy(rows, [&](int row) { return period.values[row]; });
        unusual += std::ssize(rows) - std::ssize(std::ranges::max(alike, {}, std::ranges::size));
    }
    const auto varies = [&](const std::vector<int>& rows) { return distinctCount(itemsAt(period.values, rows)) > 1; };
    return 5 * std::ssize(known) >= 4 * std::ssize(cohort.subjects) && 10 * unusual >= std::ssize(known) &&
           (analysesChange(cohort) ||
            std::ranges::any_of(groupedBy(known, [&](int row) { return cohort.subjects[row].person(); }), varies));
}

/// As the sequence of a cross-over does, if that is the effect.
bool tellsOrder(const Variable& effect, const Variable& direction) {
    const auto known = indicesWhere(std::ssize(effect.values), [&](int row) { return effect.isKnown(row); });
    const auto alike = groupedBy(known, [&](int row) { return effect.values[row]; });
    return alike.size() == 2 && std::ranges::none_of(alike, [&](const std::vector<int>& rows) {
               return Variable{.values = itemsAt(direction.values, rows)}.varies();
           });
}

/// Whether the import has made a cross-over's periods its visits, while the column "visit" still names the treatments.
bool visitColumnHoldsConditions(const Cohort& cohort) {
    const std::optional<int> column = findColumn(cohort.columns, "visit");
    return column && !onlyTellsVisit(cohort.subjects, *column);
}

struct OrderSource {
    int column = 0;
    WhenByCell when;
    std::string name = kPeriod;
};

/// Two codes that mirror each other, such as AB and BA, show who had the same order, but not which. To remove the
/// period, either way round will do.
std::vector<OrderSource> codedSequences(const Cohort& cohort, const Texts& keys) {
    static const QRegularExpression named("^(?:treatment|trt|randomi[sz]ed)?(?:seq|sequence|order)(?:group)?$");
    std::vector<OrderSource> sources;
    for (int column = 0; keys.size() == 2 && column < std::ssize(cohort.columns); ++column) {
        if (!QString::fromStdString(nameKey(cohort.columns[column])).contains(named)) {
            continue;
        }
        std::set<std::string> codes;
        std::ranges::for_each(cohort.subjects,
                              [&](const Subject& row) { codes.insert(nameKey(row.attributes[column])); });
        if (codes.erase("");
            codes.size() == 2 && std::ranges::equal(*codes.begin(), *codes.rbegin() | std::views::reverse)) {
            const WhenByCell when = [&keys, code = *codes.begin()](const std::string& cell, const std::string& visit) {
                const bool first = (nameKey(cell) == code) == (visitKey(visit) == keys.front());
                return cell.empty() ? kUnknown : first ? 1.0 : 2.0;
            };
            sources.push_back({column, when, fmt::format("{} within {}", kPeriod, cohort.columns[column])});
        }
    }
    return sources;
}

/// The surest first. `keys` are those of the visits, and must outlive the result.
std::vector<OrderSource> sourcesOfOrder(const Cohort& cohort, const Texts& keys) {
    std::vector<OrderSource> sources;
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        const std::string name = nameKey(cohort.columns[column]);
        const WhenByCell byNumber = [](const std::string& cell, const std::string&) { return periodNumber(cell); };
        const bool order = name.find("seq") != std::string::npos || name.find("order") != std::string::npos;
        if (contains(Texts{"period", "studyperiod", "trialperiod", "treatmentperiod"}, name)) {
            sources.insert(sources.begin(), {column, byNumber});
        } else if (order) {
            sources.push_back({column, [&](const std::string& cell, const std::string& visit) {
                                   return placeInSequence(cell, visit, keys);
                               }});
        }
        if ((name.ends_with("order") && !name.ends_with("disorder")) || usualColumn({name}, ColumnRole::Session)) {
            // These names have other meanings too, so the cells must count the visits.
            sources.push_back({column, [&](const std::string& cell, const std::string&) {
                                   const double number = periodNumber(cell);
                                   return number == std::floor(number) && number <= static_cast<double>(keys.size())
                                              ? number
                                              : kUnknown;
                               }});
        }
    }
    for (const int column : columnsOfScanDates(cohort)) {
        sources.push_back(
            {column, [](const std::string& cell, const std::string&) { return dayOfDate(cell).value_or(kUnknown); }});
    }
    append(sources, codedSequences(cohort, keys));
    return sources;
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
    for (const auto& [column, when, name] : sourcesOfOrder(cohort, keys)) {
        Variable period{.key = {Role::Column, fmt::format("{}{}", name, change ? kChangeEnding : "")},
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
    if (analysesChange(cohort)) {
        const std::optional<Variable> direction = periodVariable(cohort);
        return direction && !tellsOrder(effect, *direction) ? std::vector{*direction} : std::vector<Variable>();
    }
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
