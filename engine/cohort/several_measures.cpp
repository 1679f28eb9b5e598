#include "engine/cohort/several_measures.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/disjoint_sets.h"
#include "engine/core/text.h"

#include <map>
#include <set>
#include <tuple>

namespace cohortex {
namespace {

/// For each subject, the index in `measure` of the same person's scan at the same visit, or -1. Among several, the one
/// of the same run is preferred.
std::vector<int> partnersIn(const Cohort& measure, const std::vector<Subject>& subjects) {
    std::map<std::pair<PersonId, VisitId>, std::vector<int>> scans;
    for (int index = 0; const Subject& subject : measure.subjects) {
        scans[{subject.person(), subject.identity.visit}].push_back(index++);
    }
    return convertAll(subjects, [&](const Subject& subject) {
        const std::vector<int>& runs = scans[{subject.person(), subject.identity.visit}];
        const auto same = std::ranges::find(runs, subject.identity.run,
                                            [&](int scan) { return measure.subjects[scan].identity.run; });
        return same != runs.end() ? *same : runs.empty() ? -1 : runs.front();
    });
}

void keepThoseWith(const Cohort& measure, Cohort& cohort) {
    const std::vector<int> partners = partnersIn(measure, cohort.subjects);
    for (int index = 0; index < cohort.size(); ++index) {
        if (partners[index] < 0) {
            cohort.excluded.push_back(lackOfMeasure(cohort.subjects[index].id, shownMeasure(measure)));
        }
    }
    cohort.subjects =
        itemsAt(cohort.subjects, indicesWhere(cohort.size(), [&](int index) { return partners[index] >= 0; }));
}

/// Scans that are near-copies in any one measure stay on one side of every split.
void joinUnits(Cohort& cohort) {
    DisjointSets units(cohort.size());
    for (const CohortPtr& measure : cohort.measures) {
        std::map<std::string, int> firsts;
        for (int index = 0; const int partner : partnersIn(*measure, cohort.subjects)) {
            units.join(firsts.try_emplace(measure->subjects[partner].unit, index).first->second, index);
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
                            return Ambiguity::Choice{shownMeasure(*measure), fmt::format("{} scans", measure->size())};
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
        const std::vector<int> partners = partnersIn(measure, cohort.subjects);
        checkIndices(partners, measure.size());
        for (int index = 0; index < cohort.size(); ++index) {
            cohort.subjects[index].otherScans.push_back(measure.subjects[partners[index]].observation.scan);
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
