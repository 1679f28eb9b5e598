#include "engine/cohort/several_measures.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/combined_scans.h"
#include "engine/cohort/visit_step.h"
#include "engine/cohort/visits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/disjoint_sets.h"
#include "engine/core/text.h"

#include <map>
#include <set>
#include <tuple>

namespace cohortex {
namespace {

using Occasion = std::pair<PersonId, VisitId>;

Occasion occasionOf(const Subject& scan) {
    return {scan.person(), scan.identity.visit};
}

std::map<Occasion, std::vector<int>> runsOfOccasions(const std::vector<Subject>& scans) {
    std::map<Occasion, std::vector<int>> runs;
    for (int index = 0; const Subject& scan : scans) {
        runs[occasionOf(scan)].push_back(index++);
    }
    return runs;
}

/// For each subject, the same person's scans at the same visit in `measure`. If both have the same runs, it is only
/// that of the subject's own run.
std::vector<std::vector<int>> partnersIn(const Cohort& measure, const std::vector<Subject>& subjects) {
    auto own = runsOfOccasions(subjects);
    auto others = runsOfOccasions(measure.subjects);
    return convertAll(subjects, [&](const Subject& subject) {
        const std::vector<int>& runs = others[occasionOf(subject)];
        const auto same = std::ranges::find(runs, subject.identity.run,
                                            [&](int scan) { return measure.subjects[scan].identity.run; });
        return same != runs.end() && runs.size() == own[occasionOf(subject)].size() ? std::vector{*same} : runs;
    });
}

void keepThoseWith(const Cohort& measure, Cohort& cohort) {
    const auto partners = partnersIn(measure, cohort.subjects);
    for (int index = 0; index < cohort.size(); ++index) {
        if (partners[index].empty()) {
            cohort.excluded.push_back(lackOfMeasure(cohort.subjects[index].id, shownMeasure(measure)));
        }
    }
    cohort.subjects =
        itemsAt(cohort.subjects, indicesWhere(cohort.size(), [&](int index) { return !partners[index].empty(); }));
}

/// Lists the scans of the later measures that have no partner in the first. Its own list takes them for missed visits,
/// or does not know of them.
void excludeThoseWithoutFirst(Cohort& cohort) {
    const Cohort& first = *cohort.measures.front();
    auto counted = runsOfOccasions(first.subjects);
    for (const CohortPtr& measure : cohort.measures) {
        for (const Subject& scan : measure->subjects) {
            if (!counted.try_emplace(occasionOf(scan)).second) {
                continue;
            }
            const auto listed = std::ranges::find_if(cohort.excluded, [&](const Exclusion& one) {
                return one.name == scan.id || PersonId{one.name} == scan.person();
            });
            if (listed == cohort.excluded.end()) {
                cohort.excluded.push_back(lackOfMeasure(scan.id, shownMeasure(first)));
            } else if (isLackOfVisits(listed->reason.text)) {
                *listed = lackOfMeasure(listed->name, shownMeasure(first));
            }
        }
    }
}

/// Somebody came to a visit if any measure was taken there.
VisitSummary attendanceOfAll(const std::vector<CohortPtr>& measures) {
    VisitSummary all = *measures.front()->visitSummary;
    std::map<PersonId, std::vector<const Attendee*>> people;
    for (std::size_t measure = 0; measure < measures.size(); ++measure) {
        for (const Attendee& one : measures[measure]->visitSummary->people) {
            people.try_emplace({one.person}, measures.size()).first->second[measure] = &one;
        }
    }
    all.people.clear();
    for (const auto& [person, inMeasures] : people) {
        Attendee& joined = all.people.emplace_back(Attendee{.person = person.name});
        Texts came;
        for (std::size_t measure = 0; const Attendee* own : inMeasures) {
            const Cohort& cohort = *measures[measure++];
            if (own != nullptr) {
                joined.arm = joined.arm.empty() ? own->arm : joined.arm;
                append(came, itemsAt(cohort.visitSummary->visits, own->visits));
            }
            if (joined.lack.empty()) {
                joined.lack = own == nullptr || isLackOfVisits(own->lack)
                                  ? lackOfMeasure(person.name, shownMeasure(cohort)).reason.text
                                  : own->lack;
            }
        }
        joined.visits =
            indicesWhere(std::ssize(all.visits), [&](int visit) { return contains(came, all.visits[visit]); });
    }
    return all;
}

/// Scans that are near-copies in any one measure stay on one side of every split.
void joinUnits(Cohort& cohort) {
    DisjointSets units(cohort.size());
    for (const CohortPtr& measure : cohort.measures) {
        std::map<std::string, int> firsts;
        for (int index = 0; const std::vector<int>& partners : partnersIn(*measure, cohort.subjects)) {
            for (const int partner : partners) {
                units.join(firsts.try_emplace(measure->subjects[partner].unit, index).first->second, index);
            }
            ++index;
        }
    }
    const Texts names = convertAll(cohort.subjects, &Subject::unit);
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].unit = names[units.root(index)];
    }
}

/// A note that does not hold for every measure says which it is about.
std::vector<Note> notesOfMeasures(const std::vector<CohortPtr>& measures) {
    std::vector<Note> notes;
    for (const CohortPtr& measure : measures) {
        for (Note note : measure->notes) {
            const bool general = note.kind == NoteKind::Choice || std::ranges::all_of(measures, [&](const auto& other) {
                                     return contains(other->notes, note);
                                 });
            if (!general) {
                note.text = fmt::format("{}: {}", shownMeasure(*measure), note.text);
            }
            if (!general || measure == measures.front()) {
                notes.push_back(std::move(note));
            }
        }
    }
    return notes;
}

}  // namespace

std::string shownMeasure(const Cohort& cohort) {
    return cohort.subjects.empty() ? "" : cohort.subjects.front().identity.measure.name;
}

Texts measureNames(const Cohort& cohort) {
    if (cohort.measures.empty()) {
        return shownMeasure(cohort).empty() ? Texts() : Texts{shownMeasure(cohort)};
    }
    return convertAll(cohort.measures, [](const CohortPtr& measure) { return shownMeasure(*measure); });
}

Texts chosenMeasures(const Texts& wanted, const Texts& available) {
    Texts chosen;
    for (const std::string& value : wanted) {
        for (const std::string& part : contains(available, value) ? Texts{value} : splitText(value, ',')) {
            const std::string name(trimmed(part));
            if (!contains(available, name)) {
                throw UsageError("--measure '{}' is none of the measures: {}.", name,
                                 available.empty() ? "the scans name none" : shortList(available));
            }
            if (!contains(chosen, name)) {
                chosen.push_back(name);
            }
        }
    }
    return chosen.empty() ? available : chosen;
}

void requireChosenMeasure(const Cohort& cohort) {
    if (!cohort.measures.empty() && cohort.recipe.selection.measures.empty()) {
        throw Ambiguity("The scans are of several measures, and this analysis takes one.", "measure",
                        convertAll(cohort.measures, [](const CohortPtr& measure) {
                            return Ambiguity::Choice{shownMeasure(*measure),
                                                     fmt::format("{} people", personCount(*measure))};
                        }));
    }
}

Cohort joinMeasures(std::vector<CohortPtr> measures) {
    Cohort cohort = *measures.front();
    if (measures.size() == 1) {
        return cohort;
    }
    cohort.measures = std::move(measures);
    cohort.notes = notesOfMeasures(cohort.measures);
    cohort.inputs.clear();
    excludeThoseWithoutFirst(cohort);
    if (cohort.visitSummary) {
        cohort.visitSummary = std::make_shared<const VisitSummary>(attendanceOfAll(cohort.measures));
    }
    std::set<std::string> paths;
    for (const CohortPtr& measure : cohort.measures) {
        keepThoseWith(*measure, cohort);
        std::ranges::copy_if(measure->inputs, std::back_inserter(cohort.inputs),
                             [&](const InputFile& input) { return paths.insert(input.path).second; });
    }
    if (cohort.subjects.empty()) {
        throw Error("Nobody has all of the measures {} at one visit.", spokenList(measureNames(cohort)));
    }
    joinUnits(cohort);
    pairScans(cohort);
    return cohort;
}

void pairScans(Cohort& cohort) {
    for (Subject& subject : cohort.subjects) {
        subject.otherScans.clear();
    }
    for (std::size_t place = 1; place < cohort.measures.size(); ++place) {
        const Cohort& measure = *cohort.measures[place];
        for (int index = 0; const std::vector<int>& partners : partnersIn(measure, cohort.subjects)) {
            requireMatch(!partners.empty());
            cohort.subjects[index++].otherScans.push_back(meanOfRuns(measure, partners));
        }
    }
}

Cohort shownMeasureAlone(Cohort cohort) {
    cohort.measures.clear();
    pairScans(cohort);
    return cohort;
}

Exclusion lackOfMeasure(const std::string& id, const std::string& measure) {
    return {id, {fmt::format("Lacks the measure '{}'", measure)}, ExclusionKind::Deselected};
}

}  // namespace cohortex
