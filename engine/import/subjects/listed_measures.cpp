#include "engine/import/subjects/listed_measures.h"

#include "engine/cohort/several_measures.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/error.h"

#include <map>
#include <set>

namespace cohortex {
namespace {

/// A value that is written beside one measure of a visit holds for the others. Left blank, it would be filled from
/// another visit.
void shareCellsOfVisits(ScanList& list) {
    const auto listed = indicesWhere(std::ssize(list.scans), [&](int scan) { return !list.scans[scan].id.empty(); });
    const auto people = groupedBy(listed, [&](int scan) { return list.scans[scan].identity.person; });
    const auto visits = groupedBy(
        listed, [&](int scan) { return std::pair(list.scans[scan].identity.person, list.scans[scan].identity.visit); });
    for (std::size_t column = 0; column < list.columns.size(); ++column) {
        const auto cellsOf = [&](const std::vector<int>& scans) {
            Texts cells = convertAll(scans, [&](int scan) { return list.scans[scan].cells[column]; });
            std::erase(cells, "");
            return cells;
        };
        if (holdsMarks(list.columns[column], convertAll(people, cellsOf))) {
            continue;
        }
        std::set<MeasureId> writtenFor;
        for (const int scan : listed) {
            if (!list.scans[scan].cells[column].empty()) {
                writtenFor.insert(list.scans[scan].identity.measure);
            }
        }
        const bool ofSingleScans =
            describesScan(list.columns[column]) || std::ranges::any_of(visits, [&](const std::vector<int>& scans) {
                return distinctCount(cellsOf(scans)) > 1;
            });
        for (const std::vector<int>& scans : visits) {
            for (const Texts cells = cellsOf(scans); const int scan : scans) {
                if (ListedScan& own = list.scans[scan]; !cells.empty() && own.cells[column].empty() &&
                                                        !(ofSingleScans && writtenFor.contains(own.identity.measure))) {
                    own.cells[column] = cellOfRuns(cells);
                }
            }
        }
    }
}

/// A scan's cells, without those that say nothing of its visit.
Texts cellsOfVisit(const Texts& columns, Texts cells) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (contains(Texts{"measure", "run"}, columns[column]) || describesScan(columns[column])) {
            cells[column].clear();
        }
    }
    return cells;
}

}  // namespace

Texts listedMeasures(const ScanList& list) {
    if (list.question) {
        throw Ambiguity(*list.question);
    }
    Texts names;
    for (const ListedScan& scan : list.scans) {
        if (!scan.id.empty() && !contains(names, scan.identity.measure.name)) {
            names.push_back(scan.identity.measure.name);
        }
    }
    if (std::erase(names, "") > 0 && !names.empty()) {
        throw Error("Some scans are of the measure '{}', and others name none. Give every scan its measure.",
                    names.front());
    }
    return names;
}

void keepOneMeasure(ScanList& list, const Recipe& recipe) {
    const Texts measures = listedMeasures(list);
    const Texts chosen = chosenMeasures(recipe.selection.measures, measures);
    if (measures.size() > 1) {
        shareCellsOfVisits(list);
    }
    const auto isOfAnother = [&](const ListedScan& scan) {
        return !scan.id.empty() && !chosen.empty() && scan.identity.measure.name != chosen.front();
    };
    std::map<PersonId, std::set<VisitId>> scanned;
    for (const ListedScan& scan : list.scans) {
        if (!isOfAnother(scan)) {
            scanned[scan.identity.person].insert(scan.identity.visit);
        }
    }
    std::set<PersonId> lacking;
    for (const ListedScan& scan : list.scans) {
        if (isOfAnother(scan)) {
            list.cellsOfOtherMeasures.push_back(scan.cells);
        }
        const PersonId& person = scan.identity.person;
        const VisitId& visit = scan.identity.visit;
        if (!scanned.contains(person)) {
            if (lacking.insert(person).second) {
                list.unscanned.push_back(
                    {.id = person.name, .identity = {.measure = {chosen.front()}}, .attributes = scan.cells});
            }
        } else if (scanned[person].insert(visit).second && !visit.empty()) {
            list.unscannedVisits.push_back({.id = scan.id,
                                            .identity = {.person = person, .visit = visit},
                                            .attributes = cellsOfVisit(list.columns, scan.cells)});
        }
    }
    list.visitsOfAllMeasures = visitOrder(convertAll(list.scans, &ListedScan::identity));
    std::erase_if(list.scans, isOfAnother);
}

}  // namespace cohortex
