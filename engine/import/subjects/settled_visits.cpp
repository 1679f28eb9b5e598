#include "engine/import/subjects/settled_visits.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visits.h"
#include "engine/core/estimate.h"
#include "engine/core/text.h"
#include "engine/import/subjects/listed_visits.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/visit_rows.h"
#include "engine/import/thresholds.h"

#include <map>
#include <set>

namespace cohortex {
namespace {

Texts visitsOfScans(const ScanList& list) {
    return convertAll(list.scans, [](const ListedScan& scan) { return scan.identity.visit.name; });
}

Texts cellsOfScans(const ScanList& list, int column) {
    return convertAll(list.scans, [&](const ListedScan& scan) { return scan.cells[column]; });
}

/// Names that are one person's and one measure's. Empty for a scan that has no row.
Texts ownersOfScans(const ScanList& list) {
    return convertAll(list.scans, [](const ListedScan& scan) {
        return scan.id.empty() ? "" : lowered(scan.identity.person.name) + '/' + scan.identity.measure.name;
    });
}

/// "ses-01" and "ses-1" are one visit, unless somebody has both.
void unifyVisitNames(ScanList& list) {
    const Texts names = visitsOfScans(list);
    const Texts owners = ownersOfScans(list);
    std::map<std::string, std::string> keys;
    for (const std::string& name : distinctValues(names)) {
        keys[name] = name.empty() ? "" : "#" + visitKey(name);
    }
    for (const std::vector<int>& scans :
         groupedBy(indicesBelow(std::ssize(names)), [&](int scan) { return keys[names[scan]]; })) {
        const Texts own = itemsAt(names, scans);
        if (distinctCount(own) > 1 && followsFrom(own, itemsAt(owners, scans))) {
            const VisitId commonest{std::ranges::max(distinctValues(own), {},
                                                     [&](const auto& name) { return std::ranges::count(own, name); })};
            std::ranges::for_each(scans, [&](int scan) { list.scans[scan].identity.visit = commonest; });
            for (Subject& row : list.unscannedVisits) {
                row.identity.visit = contains(own, row.identity.visit.name) ? commonest : row.identity.visit;
            }
        }
    }
}

/// Each scan's place among the days of its person. Nothing unless most who have several scans came on several days.
Texts numberedDays(const Texts& dates, const Texts& owners) {
    const auto people = groupedBy(indicesBelow(std::ssize(dates)), [&](int scan) { return owners[scan]; });
    const std::vector<double> places = placesInTime(
        convertAll(dates, [](const std::string& date) { return dayOfDate(date).value_or(kUnknown); }), people);
    Texts numbers = convertAll(places, [](double place) { return std::isnan(place) ? "" : fmt::to_string(place); });
    int balance = 0;
    for (const std::vector<int>& scans : people) {
        if (scans.size() == 1) {
            numbers[scans.front()] = "1";
        } else if (!owners[scans.front()].empty()) {
            balance += std::ranges::any_of(scans, [&](int scan) { return places[scan] > 1; }) ? 1 : -1;
        }
    }
    return balance > 0 ? numbers : Texts();
}

/// A column that tells most people's scans apart, and is no label, site or run; or else one of dates.
std::pair<std::string, Texts> visitsInColumn(const ScanList& list, const Texts& labels) {
    Texts owners = ownersOfScans(list);
    const auto run = usualColumn(list.columns, ColumnRole::Run);
    for (std::size_t scan = 0; run && scan < owners.size(); ++scan) {
        owners[scan] += owners[scan].empty() ? "" : '/' + list.scans[scan].cells[*run];
    }
    const std::size_t repeats = owners.size() - distinctCount(owners);
    if (repeats == 0) {
        return {};
    }
    const ColumnTable table{.columns = list.columns, .rows = convertAll(list.scans, &ListedScan::cells)};
    for (const int column : repeats < kFewestNamedPeople ? std::vector<int>() : columnsOfOccasions(table, owners)) {
        const Texts name = {table.columns[column]};
        if (!usualColumn(name, ColumnRole::Site) && !usualColumn(name, ColumnRole::Run) &&
            numbered(table.column(column)) != numbered(labels)) {
            return {name.front(), table.column(column)};
        }
    }
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const Texts cells = table.column(column);
        // A visit may have several runs, and then only a heading such as "month" says what the column counts.
        if (repeats >= kFewestNamedPeople && timeOfVisit(table.columns[column] + '1') && formFewSets(cells) &&
            !followsFrom(cells, owners)) {
            return {table.columns[column], cells};
        }
        if (kindOfCells(cells) == ColumnKind::Dates) {
            if (Texts days = numberedDays(cells, owners); !days.empty()) {
                return {table.columns[column], days};
            }
        }
    }
    return {};
}

/// The visits of a cross-over are its periods, even where the files are named after the treatments.
void takeVisitsFromColumn(ScanList& list, const Recipe& recipe) {
    const Texts names = visitsOfScans(list);
    const auto label = labelColumnOf({.columns = list.columns}, recipe);
    const Texts labels = label && recipe.target.takesLabels() ? cellsOfScans(list, *label) : Texts();
    const VisitChoice& choice = recipe.selection.visits;
    const auto isChosen = [keys = convertAll(distinctValues(names), visitKey)](const std::string& name) {
        return !name.empty() && contains(keys, visitKey(name));
    };
    const bool areLabels = distinctCount(names) > 1 && numbered(names) == numbered(labels) && !isChosen(choice.visit) &&
                           std::ranges::none_of(splitText(choice.change, ','), isChosen);
    const bool runsInTable = usualColumn(list.columns, ColumnRole::Run).has_value();
    const auto isUnplaced = [&](const ListedScan& scan) {
        return scan.identity.visit.empty() && (scan.identity.run.empty() || runsInTable);
    };
    if (!areLabels && !std::ranges::all_of(list.scans, isUnplaced)) {
        return;
    }
    if (const auto [column, visits] = visitsInColumn(list, labels); !visits.empty()) {
        for (std::size_t scan = 0; scan < visits.size(); ++scan) {
            list.scans[scan].identity.visit = {list.scans[scan].id.empty() ? "" : visits[scan]};
        }
        list.unscannedVisits.clear();
        sortByVisit(list.scans);
        list.notes.push_back({fmt::format("The visits are taken from the column '{}'", column)});
    }
}

/// The order that nearly everybody's dates or ages agree on; empty if there is none.
Texts orderInTable(const ScanList& list, const Texts& visits) {
    const Texts names = visitsOfScans(list);
    const Texts owners = ownersOfScans(list);
    const auto people = groupedBy(indicesBelow(std::ssize(owners)), [&](int scan) { return owners[scan]; });
    for (int column = 0; column < std::ssize(list.columns); ++column) {
        const bool ages = usualColumn({list.columns[column]}, ColumnRole::Age).has_value();
        const Texts cells = cellsOfScans(list, column);
        if (!ages && !dayOfDate(std::ranges::max(cells)) && !dayOfDate(cells.front())) {
            continue;
        }
        const auto times =
            convertAll(cells, [&](const std::string& cell) { return ages ? parseNumber(cell) : dayOfDate(cell); });
        std::map<std::pair<std::string, std::string>, int> before;
        for (const std::vector<int>& scans : people) {
            for (const int one : scans) {
                for (const int other : scans) {
                    before[{names[one], names[other]}] += times[one] && times[one] < times[other] ? 1 : 0;
                }
            }
        }
        const auto precedes = [&](const std::string& one, const std::string& other) {
            return before[{one, other}] > 9 * before[{other, one}];
        };
        Texts order = visits;
        std::ranges::stable_sort(order, {}, [&](const std::string& visit) {
            return std::ranges::count_if(visits, [&](const std::string& other) { return precedes(other, visit); });
        });
        if (std::ranges::adjacent_find(order, std::not_fn(precedes)) == order.end()) {
            return order;
        }
    }
    return {};
}

void putInOrder(ScanList& list, const Texts& visits, const std::string& option) {
    const Texts order = convertAll(splitText(option, ','), visitKey);
    if (!std::ranges::is_permutation(order, convertAll(visits, visitKey))) {
        throw UsageError("--visit-order must name each visit once: {}.", fmt::join(visits, ","));
    }
    std::map<std::string, std::ptrdiff_t> places;
    for (const std::string& visit : visits) {
        places[visit] = std::ranges::find(order, visitKey(visit)) - order.begin();
    }
    std::ranges::stable_sort(list.scans, {}, [&](const ListedScan& scan) { return places[scan.identity.visit.name]; });
}

}  // namespace

void settleVisits(ScanList& list, Recipe& recipe) {
    if (list.question) {
        return;
    }
    takeVisitsFromColumn(list, recipe);
    unifyVisitNames(list);
    const Texts visits = convertAll(visitOrder(convertAll(list.scans, &ListedScan::identity)), &VisitId::name);
    std::string& order = recipe.source.visitOrder;
    const bool open = order.empty() && visits.size() > 1;
    const Texts dated = open && recipe.source.scanList.empty() && formFewSets(visitsOfScans(list))
                            ? orderInTable(list, visits)
                            : Texts();
    if (!dated.empty() && (dated != visits || !namesGiveOrder(visits))) {
        order = fmt::to_string(fmt::join(dated, ","));
        list.notes.push_back(
            {fmt::format("The table's dates or ages put the visits in the order {}", shortList(dated))});
    } else if (open && !namesGiveOrder(visits)) {
        list.notes.push_back({fmt::format(
            "The visits' names do not show their order. They are taken as {}, unless --visit-order gives another",
            shortList(visits))});
    }
    Note unplaced{"Some scans name no visit, and are used only where the visits are pooled", {}, NoteKind::Warning};
    for (const ListedScan& scan : list.scans) {
        if (visits.size() > 1 && !scan.id.empty() && scan.identity.visit.empty()) {
            unplaced.mentions.people.push_back(scan.id);
        }
    }
    if (!unplaced.mentions.people.empty()) {
        list.notes.push_back(unplaced);
    }
    if (!order.empty()) {
        putInOrder(list, visits, order);
    }
}

}  // namespace cohortex
