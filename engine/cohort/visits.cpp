#include "engine/cohort/visits.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/estimate.h"

#include <map>
#include <set>

namespace cohortex {
namespace {

bool hasSeveralVisits(const Cohort& cohort, const std::vector<int>& rows) {
    return distinctCount(convertAll(rows, [&](int row) { return cohort.subjects[row].identity.visit; })) > 1;
}

Subject subjectAtVisit(const Cohort& change, Subject person, const VisitScan& visit) {
    person.identity.visit = {change.visitSummary->visits.at(visit.visit)};
    person.observation.scan = visit.scan;
    person.otherScans.clear();
    return person;
}

Cohort withoutRows(Cohort change) {
    change.correlations = change.visitSummary->correlations;
    change.subjects.clear();
    change.visitSummary.reset();
    change.measures.clear();
    change.recipe.selection.visits = {.visit = kAllVisits};
    return change;
}

}  // namespace

std::vector<std::vector<int>> rowsOfPeople(const Cohort& cohort) {
    return groupedBy(indicesBelow(cohort.size()), [&](int row) { return cohort.subjects[row].person(); });
}

int personCount(const Cohort& cohort) {
    return distinctCount(convertAll(cohort.subjects, &Subject::person));
}

std::string headCount(int scans, int people, bool simulated) {
    const char* mark = simulated ? "simulated " : "";
    return scans == people ? fmt::format("{} {}subjects", scans, mark)
                           : fmt::format("{} scans of {} {}people", scans, people, mark);
}

std::string headCount(const Cohort& cohort) {
    return headCount(cohort.size(), personCount(cohort));
}

std::vector<VisitId> visitOrder(const std::vector<Identity>& scans) {
    std::vector<VisitId> left;
    std::map<VisitId, std::set<VisitId>> earlier;
    std::map<PersonId, std::set<VisitId>> seen;
    for (const Identity& scan : scans) {
        if (!scan.visit.empty() && !seen[scan.person].contains(scan.visit)) {
            if (!earlier.contains(scan.visit)) {
                left.push_back(scan.visit);
            }
            earlier[scan.visit].insert(seen[scan.person].begin(), seen[scan.person].end());
            seen[scan.person].insert(scan.visit);
        }
    }
    std::vector<VisitId> order;
    while (!left.empty()) {
        std::vector<VisitId> ready = left;
        std::erase_if(ready, [&](const VisitId& visit) {
            return std::ranges::any_of(left, [&](const VisitId& other) { return earlier[visit].contains(other); });
        });
        // None is ready if people had them in different orders, as in a cross-over.
        order.push_back(ready.empty() ? left.front() : std::ranges::min(ready, naturalLess, &VisitId::name));
        std::erase(left, order.back());
    }
    return order;
}

Texts visitNames(const Cohort& cohort) {
    return cohort.visitSummary
               ? cohort.visitSummary->visits
               : convertAll(visitOrder(convertAll(cohort.subjects, &Subject::identity)), &VisitId::name);
}

bool analysesChange(const Cohort& cohort) {
    return cohort.visitSummary && cohort.visitSummary->used.size() > 1;
}

bool analysesSlope(const Cohort& cohort) {
    return cohort.visitSummary && !cohort.visitSummary->timeUnit.empty();
}

bool poolsVisits(const Cohort& cohort) {
    // The window asks often, and most cohorts have one visit, which is quick to see.
    return std::ranges::adjacent_find(cohort.subjects, std::not_equal_to(),
                                      [](const Subject& one) -> const auto& { return one.identity.visit; }) !=
               cohort.subjects.end() &&
           std::ranges::any_of(rowsOfPeople(cohort), [&](const auto& rows) { return hasSeveralVisits(cohort, rows); });
}

bool isCrossOver(const Cohort& cohort) {
    int returning = 0;
    int crossing = 0;
    for (const std::vector<int>& rows : rowsOfPeople(cohort)) {
        if (hasSeveralVisits(cohort, rows)) {
            ++returning;
            crossing +=
                distinctCount(convertAll(rows, [&](int row) { return cohort.subjects[row].group; })) > 1 ? 1 : 0;
        }
    }
    const TargetChoice& target = cohort.recipe.target;
    return target.takesLabels() && target.kind == LabelKind::Groups && !target.cut && 2 * crossing > returning;
}

bool lacksVisitChoice(const Cohort& cohort) {
    return cohort.recipe.selection.visits.empty() && poolsVisits(cohort) && !isCrossOver(cohort);
}

void requireVisitChoice(const Cohort& cohort, bool offerChange) {
    if (!lacksVisitChoice(cohort)) {
        return;
    }
    const Texts visits = visitNames(cohort);
    throw Ambiguity(
        fmt::format("These people were scanned at {} visits ({}), so say which question is meant.", visits.size(),
                    shortList(visits)),
        "visit",
        {{visits.front(), "the scans of that visit, or of another that you name"}, {kAllVisits, "every visit, pooled"}},
        !offerChange
            ? ""
            : fmt::format("To ask whether people changed, or whether one arm changed more, add --change {},{}{}.",
                          visits.front(), visits.back(), visits.size() > 2 ? " or --change slope" : ""));
}

Texts usedVisitTitles(const Cohort& cohort) {
    return convertAll(itemsAt(cohort.visitSummary->visits, cohort.visitSummary->used),
                      [](const std::string& visit) { return cellNumber(visit) ? "visit " + visit : visit; });
}

std::string visitPhrase(const Cohort& cohort) {
    if (!cohort.visitSummary) {
        return !poolsVisits(cohort)  ? ""
               : isCrossOver(cohort) ? "all visits, compared within people"
                                     : "all visits, pooled";
    }
    const Texts used = usedVisitTitles(cohort);
    if (analysesSlope(cohort)) {
        return fmt::format("the slope over {} visits", used.size());
    }

    return analysesChange(cohort) ? fmt::format("the change from {} to {}", used.front(), used.back())
                                  : "the scans at " + used.front();
}

std::string changeUnit(const Cohort& cohort, std::string unit) {
    if (unit.empty()) {
        unit = cohort.visitSummary->correlations ? "Fisher z" : "connectivity";
    }
    return fmt::format("Change in {}{}", unit, analysesSlope(cohort) ? " per " + cohort.visitSummary->timeUnit : "");
}

Cohort atLastVisit(const Cohort& change) {
    Cohort last = withoutRows(change);
    last.subjects = convertAll(change.subjects, [&](const Subject& person) {
        return subjectAtVisit(change, person, person.observation.scan->visits.back());
    });
    return last;
}

Cohort everyVisit(const Cohort& change) {
    Cohort all = withoutRows(change);
    for (const Subject& person : change.subjects) {
        for (const VisitScan& visit : person.observation.scan->visits) {
            all.subjects.push_back(subjectAtVisit(change, person, visit));
        }
    }
    return all;
}

Cohort visitsOfPerson(const Cohort& change, int person) {
    Cohort own = withoutRows(change);
    own.measures = change.measures;
    const Subject& all = change.subjects[person];
    for (const VisitScan& visit : all.observation.scan->visits) {
        Subject row = subjectAtVisit(change, all, visit);
        for (const auto& other : all.otherScans) {
            const auto same = std::ranges::find(other->visits, visit.visit, &VisitScan::visit);
            if (same != other->visits.end()) {
                row.otherScans.push_back(same->scan);
            }
        }
        if (row.otherScans.size() == all.otherScans.size()) {
            own.subjects.push_back(std::move(row));
        }
    }
    return own;
}

Matrix changeOverVisits(const Cohort& change, const Matrix& byVisit) {
    Matrix changes = Matrix::Zero(change.size(), byVisit.cols());
    for (int person = 0, row = 0; person < change.size(); ++person) {
        for (const VisitScan& visit : change.subjects[person].observation.scan->visits) {
            changes.row(person) += static_cast<float>(visit.weight) * byVisit.row(row++);
        }
    }
    return changes;
}

Matrix atFirstVisit(const Cohort& change, const Matrix& byVisit) {
    Matrix first(change.size(), byVisit.cols());
    for (int person = 0, row = 0; person < change.size(); ++person) {
        first.row(person) = byVisit.row(row);
        row += static_cast<int>(change.subjects[person].observation.scan->visits.size());
    }
    return first;
}

std::vector<double> placesInTime(const std::vector<double>& times, const std::vector<std::vector<int>>& people) {
    std::vector<double> places(times.size(), kUnknown);
    for (const std::vector<int>& own : people) {
        const std::vector<double> ownTimes = itemsAt(times, own);
        if (std::ranges::none_of(ownTimes, [](double time) { return std::isnan(time); })) {
            const std::set order(ownTimes.begin(), ownTimes.end());
            for (const int scan : own) {
                places[scan] = static_cast<double>(1 + std::distance(order.begin(), order.find(times[scan])));
            }
        }
    }
    return places;
}

}  // namespace cohortex
