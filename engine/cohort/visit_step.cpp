#include "engine/cohort/visit_step.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/combined_scans.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_times.h"
#include "engine/cohort/visits.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

#include <cmath>
#include <map>

namespace cohortex {
namespace {

int visitNamed(const Texts& visits, const std::string& name, const char* option) {
    const auto found =
        contains(visits, name) ? std::ranges::find(visits, name) : std::ranges::find(visits, valueKey(name), valueKey);
    if (found == visits.end()) {
        throw UsageError("--{} '{}' is none of the visits: {}.", option, name,
                         visits.empty() ? "the scans name none" : shortList(visits));
    }
    return static_cast<int>(found - visits.begin());
}

/// Those of the scans' visits that come after the one at which a column such as HAMD@week4 was measured.
Texts visitsAfter(const Cohort& cohort, const std::string& outcome) {
    const std::optional<int> column = findColumn(cohort.columns, outcome);
    if (!column || !isVisitColumn(cohort, cohort.columns[*column])) {
        return {};
    }
    const std::string& name = cohort.columns[*column];
    const Texts visits = visitsOfColumn(cohort.columns, name.substr(0, name.rfind('@')));
    const auto own = std::ranges::find(visits, name.substr(name.rfind('@') + 1));
    return {own == visits.end() ? own : own + 1, visits.end()};
}

/// Spells the choice as the scans do.
std::vector<int> usedVisits(VisitChoice& choice, const Texts& visits, const Texts& tooLate) {
    if (!choice.visit.empty()) {
        const int visit = visitNamed(visits, choice.visit, "visit");
        choice.visit = visits[visit];
        return {visit};
    }
    if (choice.change == kSlope) {
        const auto used =
            indicesWhere(std::ssize(visits), [&](int visit) { return !contains(tooLate, visits[visit]); });
        if (used.size() < 2) {
            throw UsageError("A slope needs two visits or more{}, and there {}.",
                             tooLate.empty() ? "" : " up to the outcome's", used.empty() ? "is none" : "is one");
        }
        return used;
    }
    const std::vector<int> used = convertAll(splitText(choice.change, ','), [&](const std::string& name) {
        return visitNamed(visits, std::string(trimmed(name)), "change");
    });
    if (used.size() != 2 || used.front() == used.back()) {
        throw UsageError("--change takes two different visits, as in pre,post, or slope; not '{}'.", choice.change);
    }
    choice.change = fmt::to_string(fmt::join(itemsAt(visits, used), ","));
    return used;
}

/// One that is the same at all of a person's visits judges the person.
bool judgesScans(const Cohort& cohort, int column) {
    const auto varies = [&](const std::vector<int>& own) {
        return distinctCount(convertAll(own, [&](int scan) { return cohort.subjects[scan].attributes[column]; })) > 1;
    };
    return describesScan(cohort.columns[column]) && std::ranges::any_of(rowsOfPeople(cohort), varies);
}

/// Takes the conditions on single scans out of the selection, and gives them with the scans that it names,
/// but for those of `visit`, which stay rows of their own.
Selection takeScanFilters(const Cohort& cohort, const std::string& visit, Selection& selection) {
    Selection ofScans;
    std::erase_if(selection.where, [&](const Condition& condition) {
        const std::optional<int> column = findColumn(cohort.columns, condition.column);
        if (!column || (covariateRole(cohort, *column) != Role::Motion && !judgesScans(cohort, *column) &&
                        !onlyTellsVisit(cohort.subjects, *column))) {
            return false;
        }
        ofScans.where.push_back(condition);
        return true;
    });
    const SubjectFilter named({.exclude = selection.exclude}, cohort);
    for (const std::string& id : named.selection().exclude) {
        const auto scan = std::ranges::find(cohort.subjects, id, &Subject::id);
        if (scan != cohort.subjects.end() && scan->person().name != id && scan->identity.visit.name != visit) {
            ofScans.exclude.push_back(id);
        }
    }
    return ofScans;
}

/// The scans of one person that pass the filters: a list of runs for each of the study's visits.
using RunsByVisit = std::vector<std::vector<int>>;

const std::string kLackOfVisit = "Has no usable scan of visit";
const std::string kLackOfSecondVisit = "Has usable scans of fewer than two visits";

std::string lackOfVisit(const std::string& visit) {
    return fmt::format("{} '{}'", kLackOfVisit, visit);
}

/// `objections` has the reason why a visit's scans were set aside, for each that has some.
std::optional<Note> lackOf(const RunsByVisit& runs, const std::map<int, Note>& objections,
                           const VisitSummary& summary) {
    std::vector<int> missed = summary.used;
    std::erase_if(missed, [&](int visit) { return !runs[visit].empty(); });
    const bool slope = !summary.timeUnit.empty();
    if (slope ? missed.size() + 2 <= summary.used.size() : missed.empty()) {
        return std::nullopt;
    }
    for (const int visit : missed) {
        if (objections.contains(visit)) {
            return objections.at(visit);
        }
    }
    return Note{slope ? kLackOfSecondVisit : lackOfVisit(summary.visits[missed.front()])};
}

/// With the cells of the first visit, but the larger motion, and the course of what only tells the visit.
Subject personOverVisits(const Cohort& cohort, const RunsByVisit& runs, const std::vector<VisitScan>& visits,
                         const std::vector<int>& motionColumns) {
    const auto cellAt = [&](const VisitScan& visit, int column) {
        return cellOfRuns(
            convertAll(runs[visit.visit], [&](int run) { return cohort.subjects[run].attributes[column]; }));
    };
    Subject person = cohort.subjects[runs[visits.front().visit].front()];
    person.id = person.person().name;
    person.identity.visit = {};
    person.identity.run = {};
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        person.attributes[column] = cellAt(visits.front(), column);
    }
    for (const int column : motionColumns) {
        for (const VisitScan& visit : visits) {
            if (const std::string cell = cellAt(visit, column);
                parseNumber(cell) > parseNumber(person.attributes[column])) {
                person.attributes[column] = cell;
            }
        }
    }
    return person;
}

void makeChanges(PersonRows& rows, const Cohort& scans, const std::vector<RunsByVisit>& people,
                 const VisitSummary& summary, const std::vector<double>& times) {
    const bool slope = !summary.timeUnit.empty();
    const std::ptrdiff_t columns = std::ssize(scans.columns);
    const auto motion = indicesWhere(columns, [&](int column) { return covariateRole(scans, column) == Role::Motion; });
    std::vector<std::vector<VisitScan>> visits(people.size());
    parallelFor(static_cast<int>(people.size()), [&](int person) {
        const RunsByVisit& runs = people[person];
        if (rows.attendance[person].lack) {
            return;
        }
        for (const int visit : summary.used) {
            if (!runs[visit].empty()) {
                const double time = slope ? times[runs[visit].front()] : static_cast<double>(visits[person].size());
                visits[person].push_back(
                    {visit, time, 0,
                     scans.subjects.front().observation.scan ? meanOfRuns(scans, runs[visit]) : nullptr});
            }
        }
        Subject& row = rows.cohort.subjects[person] = personOverVisits(scans, runs, visits[person], motion);
        if (row.observation.scan) {
            Scan change = changeScan(visits[person], scans.correlations);
            const auto timeOf = [&](const VisitScan& visit) { return times[runs[visit.visit].front()]; };
            if (const double span = std::abs(timeOf(visits[person].back()) - timeOf(visits[person].front()));
                span > 0) {
                change.followUp = span;
            }
            row.observation.scan = std::make_shared<const Scan>(std::move(change));
        }
    });
    takeChangesOver(rows.cohort, summary.visits, visits);
    for (const int column : indicesWhere(columns, [&](int one) { return onlyTellsVisit(scans.subjects, one); })) {
        for (Subject& row : rows.cohort.subjects) {
            row.attributes[column] =
                fmt::format("{} to {}", summary.visits[summary.used.front()], summary.visits[summary.used.back()]);
        }
    }
    rows.cohort.correlations = false;
}

/// Whether a column describes the person or the scan cannot always be told from its name.
void noteLaterFailures(PersonRows& rows, const VisitSummary& summary) {
    const Cohort& cohort = rows.cohort;
    for (const Condition& condition : rows.selection.where) {
        const std::optional<int> column = findColumn(cohort.columns, condition.column);
        if (!column) {
            continue;
        }
        const RowTest atFirst(condition, cohort.columns);
        for (const std::string& visit : itemsAt(summary.visits, summary.used)) {
            const std::string name = fmt::format("{}@{}", cohort.columns[*column], visit);
            const std::optional<int> later = findColumn(cohort.columns, name);
            if (!later) {
                continue;
            }
            const RowTest atVisit({name, condition.values, condition.negated}, cohort.columns);
            if (std::ranges::any_of(cohort.subjects, [&](const Subject& row) {
                    return atFirst.holds(row.attributes) && !row.attributes[*later].empty() &&
                           !atVisit.holds(row.attributes);
                })) {
                rows.cohort.notes.push_back(
                    {fmt::format("The condition on '{}' concerns the first visit. Some who meet it fail it "
                                 "later: to leave them out, set it on '{}' too",
                                 condition.column, name)});
                break;
            }
        }
    }
}

/// Gives the `kept` rows of a person the scans of their other rows.
void setOthersAside(std::vector<Subject>& rows, const std::vector<int>& own, const std::vector<int>& kept) {
    for (const int other : own) {
        if (const auto& scan = rows[other].observation.scan; scan && !contains(kept, other)) {
            std::ranges::for_each(kept, [&](int row) { rows[row].otherVisits.push_back(scan); });
        }
    }
}

/// An import leaves its filters to this step, since they may name the columns that it makes.
Selection pendingSelection(const Cohort& cohort, Selection selection) {
    const Selection& own = cohort.recipe.selection;
    if (!cohort.visitSummary && reducesVisits(own.visits)) {
        append(selection.where, own.where);
        append(selection.exclude, own.exclude);
    }
    if (selection.visits.empty()) {
        selection.visits = {own.visits.visit, own.visits.change, own.visits.randomised || selection.visits.randomised};
    }
    const VisitChoice& choice = selection.visits;
    if (!choice.visit.empty() && !choice.change.empty()) {
        throw UsageError("--visit takes one visit, and --change compares several. Give one of the two.");
    }
    if (choice.randomised && choice.change.empty()) {
        throw UsageError("--randomised goes with --change.");
    }
    if (cohort.visitSummary && (choice.visit != own.visits.visit || choice.change != own.visits.change)) {
        throw UsageError("This cohort holds only {}. Open its files again to ask about other visits.",
                         visitPhrase(cohort));
    }
    return selection;
}

}  // namespace

bool isLackOfVisits(const std::string& reason) {
    return reason == kLackOfSecondVisit || reason.starts_with(kLackOfVisit);
}

bool reducesVisits(const VisitChoice& choice) {
    return !choice.empty() && choice.visit != kAllVisits;
}

PersonRows takeVisits(const Cohort& cohort, const Choices& choices, bool filtered) {
    PersonRows rows{cohort, pendingSelection(cohort, choices.selection)};
    VisitChoice& choice = rows.cohort.recipe.selection.visits = rows.selection.visits;
    if (cohort.visitSummary || !reducesVisits(choice)) {
        return rows;
    }
    VisitSummary summary{.visits = visitNames(cohort), .correlations = cohort.correlations};
    Cohort scans = cohort;
    spreadOverVisits(scans.columns, scans.subjects, summary.visits);
    const std::string& label = choices.target.labelColumn;
    summary.used = usedVisits(choice, summary.visits,
                              visitsAfter(scans, label.empty() ? cohort.recipe.target.labelColumn : label));
    const VisitTimes times = choice.change == kSlope ? visitTimes(scans, summary.visits) : VisitTimes();
    summary.timeUnit = times.unit;
    if (!times.source.empty()) {
        rows.cohort.notes.push_back({fmt::format("The slope's time comes from {}", times.source)});
    }

    Selection ofScans = takeScanFilters(scans, choice.visit, rows.selection);
    ofScans = filtered ? ofScans : Selection();
    const SubjectFilter filter(ofScans, scans);
    for (const Condition& condition : ofScans.where) {
        if (!contains(rows.cohort.recipe.selection.where, condition)) {
            rows.cohort.recipe.selection.where.push_back(condition);
        }
    }
    rows.cohort.columns = scans.columns;
    rows.cohort.subjects.clear();
    std::vector<RunsByVisit> people;
    for (const auto& own : rowsOfPeople(scans)) {
        RunsByVisit& runs = people.emplace_back(summary.visits.size());
        std::map<int, Note> objections;
        for (const int scan : own) {
            const Subject& subject = scans.subjects[scan];
            const auto visit = static_cast<int>(std::ranges::find(summary.visits, subject.identity.visit.name) -
                                                summary.visits.begin());
            if (visit == std::ssize(runs) || (!times.ofRow.empty() && std::isnan(times.ofRow[scan]))) {
                continue;
            }
            if (const std::optional<Exclusion> objection = filter.objection(subject)) {
                objections.try_emplace(visit, objection->reason);
            } else {
                runs[visit].push_back(scan);
            }
        }
        const PersonRows::Attendance attendance{
            indicesWhere(std::ssize(runs),
                         [&](int visit) { return !runs[visit].empty() || objections.contains(visit); }),
            lackOf(runs, objections, summary)};
        const bool ownScans = summary.used.size() == 1 && !attendance.lack;
        if (ownScans) {
            setOthersAside(scans.subjects, own, runs[summary.used.front()]);
        }
        for (const int scan : ownScans ? runs[summary.used.front()] : std::vector{own.front()}) {
            Subject& row = rows.cohort.subjects.emplace_back(scans.subjects[scan]);
            row.id = ownScans ? row.id : row.person().name;
            rows.attendance.push_back(attendance);
        }
    }
    if (summary.used.size() > 1) {
        makeChanges(rows, scans, people, summary, choice.change == kSlope ? times.ofRow : knownTimes(scans));
        noteLaterFailures(rows, summary);
    }
    // The filter of people must still know the scans that were named.
    for (const std::string& id : ofScans.exclude) {
        rows.cohort.excluded.push_back({id, {"Excluded on request"}, ExclusionKind::Deselected});
    }
    if (!filtered) {
        rows.selection.exclude.clear();
    }
    rows.cohort.visitSummary = std::make_shared<const VisitSummary>(std::move(summary));
    return rows;
}

void chooseVisits(Choices& choices, const Cohort& imported, const VisitChoice& visits) {
    const auto wasMade = [&](const std::string& name) {
        return isVisitColumn(imported, name) && !contains(imported.columns, name);
    };
    if (wasMade(choices.target.labelColumn)) {
        const TargetChoice& own = imported.recipe.target;
        TargetChoice& target = choices.target;
        std::tie(target.labelColumn, target.positive, target.groupNames, target.ungrouped, target.kind, target.cut) =
            std::tie(own.labelColumn, own.positive, own.groupNames, own.ungrouped, own.kind, own.cut);
    }
    if (!reducesVisits(visits)) {
        std::erase_if(choices.selection.where, [&](const Condition& condition) { return wasMade(condition.column); });
        std::erase_if(choices.target.covariates, wasMade);
        std::erase_if(choices.target.newColumns, [&](const NewColumn& column) {
            return std::ranges::any_of(ColumnRule::parse(column.rule).columns(), wasMade);
        });
    }
    choices.selection.visits = visits;
}

Choices pooledIfUnchosen(const CohortPtr& cohort) {
    return {.selection = {.visits = {.visit = cohort && lacksVisitChoice(*cohort) ? kAllVisits : ""}}};
}

void keepChosenVisit(Cohort& scans) {
    const VisitChoice& choice = scans.recipe.selection.visits;
    if (!choice.change.empty()) {
        throw UsageError("A model scores single scans, so it takes no --change.");
    }
    if (reducesVisits(choice)) {
        const Texts visits = visitNames(scans);
        const VisitId chosen{visits[visitNamed(visits, choice.visit, "visit")]};
        const SubjectFilter filter(scans.recipe.selection, scans);
        std::erase_if(scans.subjects, [&](const Subject& scan) { return filter.objection(scan).has_value(); });
        for (const auto& own : rowsOfPeople(scans)) {
            std::vector<int> kept = own;
            std::erase_if(kept, [&](int scan) { return scans.subjects[scan].identity.visit != chosen; });
            setOthersAside(scans.subjects, own, kept);
            if (kept.empty()) {
                scans.excluded.push_back(
                    {scans.subjects[own.front()].person().name, {lackOfVisit(chosen.name)}, ExclusionKind::Deselected});
            }
        }
        std::erase_if(scans.subjects, [&](const Subject& scan) { return scan.identity.visit != chosen; });
    }
}

std::optional<Note> hindsightNote(const Cohort& cohort) {
    const Texts later = visitsAfter(cohort, cohort.labelColumn);
    if (later.empty()) {
        return std::nullopt;
    }
    const Texts used =
        cohort.visitSummary ? itemsAt(cohort.visitSummary->visits, cohort.visitSummary->used) : visitNames(cohort);
    if (lacksVisitChoice(cohort) || std::ranges::find_first_of(used, later) == used.end()) {
        return std::nullopt;
    }
    return Note{.text = fmt::format("'{}' was measured before a scan that is used, so predicting it is no forecast",
                                    cohort.labelColumn),
                .kind = NoteKind::Choice};
}

}  // namespace cohortex
