#include "engine/import/subjects/listed_measures.h"

#include "engine/cohort/several_measures.h"
#include "engine/cohort/visits.h"
#include "engine/core/error.h"

#include <map>
#include <set>

namespace cohortex {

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
    const Texts chosen = chosenMeasures(recipe.selection.measures, listedMeasures(list));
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
        const PersonId& person = scan.identity.person;
        const VisitId& visit = scan.identity.visit;
        if (!scanned.contains(person)) {
            if (lacking.insert(person).second) {
                list.unscanned.push_back(
                    {.id = person.name, .identity = {.measure = {chosen.front()}}, .attributes = scan.cells});
            }
        } else if (scanned[person].insert(visit).second && !visit.empty()) {
            list.unscannedVisits.push_back(
                {.id = scan.id, .identity = {.person = person, .visit = visit}, .attributes = scan.cells});
        }
    }
    list.visitsOfAllMeasures = visitOrder(convertAll(list.scans, &ListedScan::identity));
    std::erase_if(list.scans, isOfAnother);
}

}  // namespace cohortex
