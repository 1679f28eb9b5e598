#include "engine/import/subjects/listed_visits.h"

#include "engine/cohort/dates.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "engine/import/files/name_words.h"

namespace cohortex {
namespace {

/// Those with no scan go among the others by the meaning of their names.
Texts visitsOfTable(const ScanList& list) {
    std::vector<VisitId> visits = list.visitsOfAllMeasures.empty()
                                      ? visitOrder(convertAll(list.scans, &ListedScan::identity))
                                      : list.visitsOfAllMeasures;
    for (const Subject& row : list.unscannedVisits) {
        if (const VisitId& visit = row.identity.visit; !contains(visits, visit)) {
            visits.insert(
                std::ranges::find_if(visits, [&](const VisitId& other) { return visitPrecedes(visit, other); }), visit);
        }
    }
    return convertAll(visits, &VisitId::name);
}

}  // namespace

void sortByVisit(std::vector<ListedScan>& scans) {
    const auto visitOf = [&](int scan) { return scans[scan].identity.visit; };
    auto visits = groupedBy(indicesBelow(std::ssize(scans)), visitOf);
    std::ranges::sort(visits, visitPrecedes, [&](const std::vector<int>& own) { return visitOf(own.front()); });
    std::vector<int> order;
    std::ranges::for_each(visits, [&](const std::vector<int>& own) { append(order, own); });
    scans = itemsAt(scans, order);
}

void numberDatedVisits(ScanList& list) {
    const Texts dates =
        isoDates(convertAll(list.scans, [](const ListedScan& scan) { return scan.identity.visit.name; }),
                 DateForms::AlsoBareDigits);
    const auto dated = [&](int scan) { return list.scans[scan].id.empty() || isDay(dates[scan]); };
    if (!std::ranges::all_of(indicesBelow(std::ssize(dates)), dated) || formFewSets(dates) ||
        usualColumn(list.columns, ColumnRole::Session)) {
        return;
    }
    for (std::size_t scan = 0; scan < dates.size(); ++scan) {
        list.scans[scan].identity.visit.name = dates[scan];
    }
    sortByVisit(list.scans);
    list.columns.emplace_back("visit_date");
    for (auto* rows : {&list.unscanned, &list.unscannedVisits}) {
        std::ranges::for_each(*rows, [](Subject& row) { row.attributes.emplace_back(); });
    }
    const auto listed = indicesWhere(std::ssize(list.scans), [&](int scan) { return !list.scans[scan].id.empty(); });
    // The scans are now in the order of their days.
    const std::vector<int> days =
        numbered(convertAll(list.scans, [](const ListedScan& scan) { return scan.identity.visit; }));
    const std::vector<double> places = placesInTime(
        {days.begin(), days.end()}, groupedBy(listed, [&](int scan) { return list.scans[scan].identity.person; }));
    for (auto place = places.begin(); ListedScan & scan : list.scans) {
        scan.cells.push_back(std::exchange(scan.identity.visit.name, std::isnan(*place) ? "" : fmt::to_string(*place)));
        ++place;
    }
    list.notes.push_back({"Each person's visits are numbered in the order of their dates, which are in 'visit_date'"});
}

void addVisitColumn(ScanList& list) {
    if (findColumn(list.columns, "visit") ||
        std::ranges::all_of(list.scans, [](const ListedScan& scan) { return scan.identity.visit.empty(); })) {
        return;
    }
    list.columns.emplace_back("visit");
    std::ranges::for_each(list.scans, [](ListedScan& scan) { scan.cells.push_back(scan.identity.visit.name); });
    std::ranges::for_each(list.unscanned, [](Subject& row) { row.attributes.emplace_back(); });
    std::ranges::for_each(list.unscannedVisits,
                          [](Subject& row) { row.attributes.push_back(row.identity.visit.name); });
}

void keepUnscannedVisits(ScanList& list) {
    if (list.unscannedVisits.empty()) {
        return;
    }
    std::vector<Subject> rows;
    for (const ListedScan& scan : list.scans) {
        if (!scan.id.empty()) {
            rows.push_back({.identity = scan.identity, .attributes = scan.cells});
        }
    }
    append(rows, list.unscannedVisits);
    spreadOverVisits(list.columns, rows, visitsOfTable(list));
    for (auto row = rows.begin(); ListedScan & scan : list.scans) {
        if (!scan.id.empty()) {
            scan.cells = std::move(row++->attributes);
        }
        scan.cells.resize(list.columns.size());
    }
    std::ranges::for_each(list.unscanned, [&](Subject& row) { row.attributes.resize(list.columns.size()); });
}

void takeConditionsForVisits(std::vector<ListedScan>& scans, int label) {
    std::map<PersonId, std::set<std::string>> conditions;
    for (const ListedScan& scan : scans) {
        if (!scan.identity.visit.empty()) {
            return;
        }
        conditions[scan.identity.person].insert(valueKey(scan.cells[label]));
    }
    const auto crossing = std::ranges::count_if(conditions, [](const auto& one) { return one.second.size() > 1; });
    if (2 * crossing > std::ssize(conditions) &&
        formFewSets(convertAll(scans, [&](const ListedScan& scan) { return scan.cells[label]; }))) {
        std::ranges::for_each(scans, [&](ListedScan& scan) { scan.identity.visit = {scan.cells[label]}; });
    }
}

void spellVisits(const std::vector<ListedScan>& scans, VisitChoice& choice) {
    const Texts visits = convertAll(visitOrder(convertAll(scans, &ListedScan::identity)), &VisitId::name);
    const auto spelled = [&](const std::string& name) {
        const auto found = std::ranges::find(visits, visitKey(name), visitKey);
        return name.empty() || contains(visits, name) || found == visits.end() ? name : *found;
    };
    choice.visit = spelled(choice.visit);
    choice.change = fmt::to_string(fmt::join(convertAll(splitText(choice.change, ','), spelled), ","));
}

}  // namespace cohortex
