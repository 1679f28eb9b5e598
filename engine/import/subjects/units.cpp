#include "engine/import/subjects/units.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/disjoint_sets.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/copies.h"
#include "engine/import/subjects/lookalike_ids.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// Joins the subjects that have the same key, unless it is empty. True if any were apart.
bool joinEqualKeys(DisjointSets& units, const Texts& keys) {
    std::map<std::string, int> firsts;
    bool joined = false;
    for (int index = 0; index < std::ssize(keys); ++index) {
        joined =
            (!keys[index].empty() && units.join(firsts.try_emplace(keys[index], index).first->second, index)) || joined;
    }
    return joined;
}

/// Blank for those who have no relatives, whom a table may mark by 0, -9 or "none". It is a family's number only if
/// some other family is nearly as large.
Texts keysInColumn(const Cohort& cohort, int column) {
    Texts keys =
        convertAll(cohort.subjects, [&](const Subject& subject) { return valueKey(subject.attributes[column]); });
    std::map<std::string, std::set<PersonId>> members;
    for (int index = 0; index < cohort.size(); ++index) {
        members[keys[index]].insert(cohort.subjects[index].person());
    }
    members.erase("");
    for (const auto& member : members) {
        const std::string& key = member.first;
        const std::set<PersonId>& people = member.second;
        const auto isSmaller = [&](const auto& other) {
            return other.first == key || 2 * other.second.size() < people.size();
        };
        if (people.size() > 2 && mentions(key, R"(^(0|-\d+|99+|none|no|unrelated|unknown|missing|singleton)$)") &&
            std::ranges::all_of(members, isSmaller)) {
            std::ranges::replace(keys, key, std::string());
        }
    }
    return keys;
}

/// The columns with a usual name for the role, but for any with too few values to name anyone, as a family history has.
std::vector<int> columnsOfUnits(const Cohort& cohort, ColumnRole role) {
    std::vector<int> columns = usualColumns(cohort.columns, role);
    std::erase_if(columns, [&](int column) {
        Texts keys = keysInColumn(cohort, column);
        const std::size_t distinct = std::set(keys.begin(), keys.end()).size();
        std::erase(keys, "");
        return distinct < kFewestNamedPeople || kMostScansOfUnit * distinct <= keys.size();
    });
    return columns;
}

}  // namespace

void assignUnits(Cohort& cohort, Source& source) {
    DisjointSets units(cohort.size());
    const Texts people =
        convertAll(cohort.subjects, [](const Subject& subject) { return lowered(subject.person().name); });
    if (joinEqualKeys(units, people)) {
        cohort.notes.push_back(
            {fmt::format("The {} scans are of {} people. A person's scans stay on one side of every split",
                         cohort.size(), std::set(people.begin(), people.end()).size())});
    }
    const bool namesakes = joinEqualKeys(
        units, convertAll(cohort.subjects, [](const Subject& one) { return one.person().namesakeKey(); }));
    if (joinEqualKeys(units, stemsOfLookalikes(people)) || namesakes) {
        cohort.notes.push_back({"IDs that look alike may be one person's, and stay "
                                "on one side of every split"});
    }
    std::vector<int> columns = columnsOfUnits(cohort, ColumnRole::Person);
    if (source.familyColumn != kNoColumn) {
        std::vector<int> families = columnsOfUnits(cohort, ColumnRole::Family);
        // Naming a usual column, as a stored recipe does, leaves the other usual ones in force.
        if (!source.familyColumn.empty()) {
            const int named = requireColumn(cohort.columns, source.familyColumn);
            families = !families.empty() && families.front() == named ? families : std::vector{named};
        }
        source.familyColumn = families.empty() ? "" : cohort.columns[families.front()];
        const Texts keys = families.empty() ? Texts(cohort.size()) : keysInColumn(cohort, families.front());
        for (int index = 0; Subject & subject : cohort.subjects) {
            subject.identity.family = {keys[index++].empty() ? "" : subject.attributes[families.front()]};
        }
        columns.insert(columns.end(), families.begin(), families.end());
    }
    for (const int column : columns) {
        if (joinEqualKeys(units, keysInColumn(cohort, column))) {
            cohort.notes.push_back(
                {fmt::format("Scans with the same '{}' stay on one side of every split", cohort.columns[column])});
        }
    }
    Texts identical;
    Texts conflicting;
    const int label = cohort.labelColumn.empty() ? -1 : findColumn(cohort.columns, cohort.labelColumn).value_or(-1);
    for (const auto& [first, second] : copiesOfScans(cohort)) {
        const Subject& one = cohort.subjects[first];
        const Subject& other = cohort.subjects[second];
        units.join(first, second);
        identical.push_back(fmt::format("{} = {}", one.id, other.id));
        if (label >= 0 && valueKey(one.attributes[label]) != valueKey(other.attributes[label])) {
            conflicting.push_back(identical.back());
        }
    }
    if (!identical.empty()) {
        cohort.notes.push_back(
            {"Some scans are duplicates, identical or nearly so, and stay on one side of every split",
             {.people = identical}});
    }
    if (!conflicting.empty()) {
        cohort.notes.push_back(
            {fmt::format("Some duplicates differ in '{}', so a file or a label is wrong", cohort.labelColumn),
             {.people = conflicting},
             NoteKind::Warning});
    }
    std::map<int, std::string> names;
    for (int index = 0; index < cohort.size(); ++index) {
        Subject& subject = cohort.subjects[index];
        subject.unit = names.try_emplace(units.root(index), subject.person().name).first->second;
    }
}

}  // namespace cohortex
