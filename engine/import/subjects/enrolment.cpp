#include "engine/import/subjects/enrolment.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_step.h"
#include "engine/cohort/visits.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/import/subjects/listed_visits.h"
#include "engine/import/subjects/table_choice.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <map>

namespace cohortex {
namespace {

void inferCovariateColumns(const Texts& columns, Recipe& recipe, std::vector<Note>& notes) {
    std::vector<std::string> found;
    for (const auto& [role, name, column] : {std::tuple(ColumnRole::Site, "site", &recipe.source.siteColumn),
                                             std::tuple(ColumnRole::Age, "age", &recipe.source.ageColumn),
                                             std::tuple(ColumnRole::Sex, "sex", &recipe.source.sexColumn),
                                             std::tuple(ColumnRole::Motion, "motion", &recipe.source.motionColumn)}) {
        if (const auto usual = usualColumn(columns, role); usual && column->empty()) {
            *column = columns[*usual];
            found.push_back(fmt::format("{} from '{}'", name, *column));
        }
    }
    if (!found.empty()) {
        notes.push_back({fmt::format("Covariates are taken by their usual names: {}", shortList(found))});
    }
}

/// So that --label and --where can name them.
void addNewColumnsTo(ScanList& list, const std::vector<NewColumn>& wanted) {
    std::vector<Texts*> rows;
    std::vector<PersonId> people;
    for (ListedScan& scan : list.scans) {
        if (!scan.id.empty()) {
            rows.push_back(&scan.cells);
            people.push_back(scan.identity.person);
        }
    }
    for (Subject& row : list.unscanned) {
        rows.push_back(&row.attributes);
        people.push_back({row.id});
    }
    addNewColumns(wanted, list.columns, rows, people);
}

std::optional<int> findLabelColumn(ScanList& list, Recipe& recipe) {
    std::string& label = recipe.target.labelColumn;
    if (!recipe.target.takesLabels()) {
        return std::nullopt;
    }
    if (recipe.source.table.empty() && std::ranges::all_of(list.columns, [&](const std::string& name) {
            return name != label && (name == "visit" || name == "person");
        })) {
        throw Error(
            "Nothing says which group each of the {} scans is in. Give a subject table with --table and --label, "
            "put each group in a folder of its own, or add --ungrouped.{}",
            list.scans.size(),
            list.scans.size() <= kMostTextStacks
                ? " If each file holds a row of edges for each person, add --contents rows."
                : "");
    }
    if (label.empty()) {
        const auto usual = usualColumn(list.columns, ColumnRole::Label);
        const std::filesystem::path& file = recipe.source.table.empty() ? recipe.source.scanList : recipe.source.table;
        label = usual ? list.columns[*usual]
                      : inferredLabelColumn({utf8(file.empty() ? recipe.source.path : file), list.columns,
                                             convertAll(list.scans, &ListedScan::cells)});
        list.notes.push_back({fmt::format("The groups are taken from the column '{}'", label)});
    }
    if (reducesVisits(recipe.selection.visits) && !findColumn(list.columns, label)) {
        return std::nullopt;  // It may be one of those that the choice of visits makes.
    }
    const int column = requireColumn(list.columns, label);
    label = list.columns[column];
    return column;
}

/// Leaves the scans that have a row and an ID, in order of their people and then of their visits. A seed gives the
/// same splits only as long as this order stays.
void keepScansOfPeople(std::vector<ListedScan>& scans, Cohort& cohort) {
    std::map<VisitId, std::size_t> visits;
    for (const VisitId& visit : visitOrder(convertAll(scans, &ListedScan::identity))) {
        visits.try_emplace(visit, visits.size() + 1);
    }
    std::erase_if(scans, [&](const ListedScan& scan) {
        const std::string name = fileName(utf8Path(scan.entry.origin));
        const std::string& own = scan.entry.name;
        if (isMissingValue(scan.id)) {
            const bool unnamed = isMissingValue(own);
            cohort.excluded.push_back({unnamed || name.starts_with(own) ? name : own,
                                       {unnamed ? "Has no ID" : "Has no row in the subject table"}});
        }

        return isMissingValue(scan.id);
    });
    std::ranges::stable_sort(scans, [&](const ListedScan& one, const ListedScan& other) {
        const Identity& first = one.identity;
        const Identity& second = other.identity;
        if (first.person.name != second.person.name) {
            return naturalLess(first.person.name, second.person.name);
        }
        return first.visit == second.visit ? naturalLess(one.id, other.id) : visits[first.visit] < visits[second.visit];
    });
}

/// Scans that share an ID get a suffix, and those that nothing else tells apart are numbered as runs.
std::vector<Subject> subjectsOfScans(const std::vector<ListedScan>& scans) {
    const auto levels = [](const Identity& one) { return std::tuple(one.person, one.visit, one.measure, one.run); };
    std::map<std::string, int> counts;
    std::map<std::tuple<PersonId, VisitId, MeasureId, RunId>, std::pair<int, int>> runs;
    for (const ListedScan& scan : scans) {
        ++counts[scan.id];
        ++runs[levels(scan.identity)].first;
    }
    std::map<std::string, int> numbers;
    return convertAll(scans, [&](const ListedScan& scan) {
        Subject subject{.id = scan.id, .identity = scan.identity, .attributes = scan.cells};
        while (counts[scan.id] > 1 && counts.contains(subject.id)) {
            subject.id = fmt::format("{}_scan{}", scan.id, ++numbers[scan.id]);
        }
        if (auto& [alike, number] = runs[levels(scan.identity)]; alike > 1 && scan.identity.run.empty()) {
            subject.identity.run = {std::to_string(++number)};
        }
        return subject;
    });
}

/// Where a person's visits become one row, the filters apply to that row. Until then only those are left out who fail
/// a condition at every visit. Those whose scans are poor were in the study all the same, and are counted later.
std::map<PersonId, Exclusion> peopleFailingAlways(const std::vector<Subject>& scans, const Texts& columns,
                                                  Selection selection, const std::string& motionColumn) {
    std::erase_if(selection.where, [&](const Condition& condition) {
        return describesScan(condition.column) ||
               (!motionColumn.empty() && findColumn(columns, condition.column) == findColumn(columns, motionColumn));
    });
    std::map<PersonId, Exclusion> failing;
    const auto people = groupedBy(indicesBelow(std::ssize(scans)), [&](int scan) { return scans[scan].person(); });
    for (const Condition& condition : selection.where) {
        const SubjectFilter filter({.where = {condition}}, {.columns = columns});
        for (const std::vector<int>& own : people) {
            if (std::ranges::all_of(own, [&](int scan) { return filter.objection(scans[scan]).has_value(); })) {
                failing.try_emplace(scans[own.front()].person(), *filter.objection(scans[own.front()]));
            }
        }
    }
    return failing;
}

Exclusion lackOfScan(const Subject& row, const Source& source) {
    if (!row.identity.measure.empty()) {
        return lackOfMeasure(row.id, row.identity.measure.name);
    }
    return {row.id,
            {source.patterns.empty() ? "Is in the subject table, but has no scan"
                                     : "Is in the subject table, but has no scan that the pattern takes"}};
}

}  // namespace

Enrolment enrolSubjects(ScanList list, Recipe& recipe) {
    addVisitColumn(list);
    keepUnscannedVisits(list);
    const bool reduces = reducesVisits(recipe.selection.visits);
    if (!reduces) {
        addNewColumnsTo(list, recipe.target.newColumns);
    }
    const std::optional<int> label = findLabelColumn(list, recipe);
    Enrolment enrolment{{.columns = list.columns,
                         .labelColumn = label ? list.columns[*label] : "",
                         .notes = list.notes,
                         .inputs = list.inputs}};
    Cohort& cohort = enrolment.cohort;
    inferCovariateColumns(list.columns, recipe, cohort.notes);
    if (!list.rule.text.empty()) {
        cohort.notes.push_back(list.rule);
    }
    const std::size_t listed = list.scans.size();
    keepScansOfPeople(list.scans, cohort);
    if (label && !recipe.target.hasContinuousTarget()) {
        takeConditionsForVisits(list.scans, *label);
    }
    std::vector<Subject> subjects = subjectsOfScans(list.scans);
    shareSteadyCells(list.columns, subjects);
    spellVisits(list.scans, recipe.selection.visits);

    Selection selection = recipe.selection;
    std::erase_if(selection.where,
                  [&](const Condition& condition) { return reduces && !findColumn(list.columns, condition.column); });
    const std::map<PersonId, Exclusion> failing =
        peopleFailingAlways(subjects, list.columns, reduces ? selection : Selection(), recipe.source.motionColumn);
    const SubjectFilter filter(
        selection,
        {.subjects = recipe.selection.exclude.empty() ? std::vector<Subject>() : subjects, .columns = list.columns});
    std::vector<Texts> rows = convertAll(subjects, &Subject::attributes);
    append(rows, convertAll(list.unscanned, &Subject::attributes));
    for (Texts& cells : list.cellsOfOtherMeasures) {
        rows.emplace_back(std::move(cells)).resize(list.columns.size());
    }
    filter.requireKnownValues(rows);
    recipe.selection.exclude = filter.selection().exclude;
    for (const Subject& row : list.unscanned) {
        if (!filter.objection({.attributes = row.attributes})) {
            cohort.excluded.push_back(lackOfScan(row, recipe.source));
        }
    }
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        Subject& subject = subjects[index];
        if (const auto fails = failing.find(subject.person()); fails != failing.end()) {
            cohort.excluded.push_back({subject.id, fails->second.reason, fails->second.kind});
        } else if (!reduces && label && subject.attributes[*label].empty()) {
            cohort.excluded.push_back(lackOfLabel(subject, cohort.labelColumn));
        } else if (const auto objection = filter.objection(subject); objection && !reduces) {
            cohort.excluded.push_back(*objection);
        } else {
            enrolment.entries.push_back(std::move(list.scans[index].entry));
            cohort.subjects.push_back(std::move(subject));
        }
    }
    if (cohort.subjects.empty()) {
        throw Error("None of the {} scans is left. {}: {}.", listed, cohort.excluded.back().name,
                    cohort.excluded.back().reason.phrase());
    }
    return enrolment;
}

}  // namespace cohortex
