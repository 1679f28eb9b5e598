#include "engine/import/subjects/units.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/disjoint_sets.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/files/path_fields.h"
#include "engine/import/subjects/copies.h"
#include "engine/import/thresholds.h"

#include <QRegularExpression>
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

Texts keysInColumn(const Cohort& cohort, int column) {
    return convertAll(cohort.subjects, [&](const Subject& subject) { return valueKey(subject.attributes[column]); });
}

/// The columns with a usual name for the role, but for any with too few values to name anyone, as a family history has.
std::vector<int> columnsOfUnits(const Cohort& cohort, ColumnRole role) {
    std::vector<int> columns = usualColumns(cohort.columns, role);
    std::erase_if(columns, [&](int column) {
        const Texts keys = keysInColumn(cohort, column);
        const std::size_t distinct = std::set(keys.begin(), keys.end()).size();
        return distinct < kFewestNamedPeople || kMostScansOfUnit * distinct <= keys.size();
    });
    return columns;
}

/// "P01" for "P01_1", "P01b" and "P01_m12", if those endings are dates, or too few to number people and name no groups.
Texts stemsOfNumberedScans(const Cohort& cohort) {
    static const QRegularExpression parts(
        R"(^(.*?\d)(?:[_.-](?:19|20)\d\d[_.-]?[01]\d[_.-]?[0-3]\d|([_.-][[:alnum:]]+| ?\(\d\)?|[a-d]|[A-Za-z]{1,2}\d))$)");
    Texts stems;
    std::set<std::string> endings;
    const Texts people = convertAll(cohort.subjects, [](const Subject& one) { return one.person().name; });
    const std::size_t shared = sharedSuffixLength(people);
    for (const std::string& person : people) {
        const std::string own = person.substr(0, person.size() - shared);
        const auto match = parts.match(QString::fromStdString(own));
        stems.push_back(match.hasMatch() ? match.captured(1).toStdString() : own);
        endings.insert(match.captured(2).toStdString());
    }
    const std::size_t distinct = std::set(stems.begin(), stems.end()).size();
    const bool repeats = distinct >= kFewestNamedPeople && endings.size() <= std::min(distinct, kMostEndings) &&
                         !areGroupNames({endings.begin(), endings.end()});
    return repeats ? stems : Texts();
}

/// "997" for "intact_997" and "resected_997". Groups and sites may each count their people from 1, but numbers with
/// wide gaps between them recur only if they mean the same people.
Texts numbersThatRecur(const Cohort& cohort) {
    static const QRegularExpression parts(R"(^\D+0*(\d{1,9})$)");
    const Texts numbers = convertAll(cohort.subjects, [](const Subject& one) {
        return parts.match(QString::fromStdString(one.person().name)).captured(1).toStdString();
    });
    const Texts distinct = distinctValues(numbers);
    const std::size_t people =
        distinctValues(convertAll(cohort.subjects, [](const Subject& one) { return one.person().name; })).size();
    const bool recur =
        distinct.size() >= kFewestNamedPeople && !distinct.front().empty() &&
        distinct.size() <= kMostRecurringShare * people &&
        std::stoul(distinct.back()) - std::stoul(distinct.front()) > kLeastGapOfNumbers * distinct.size();
    return recur ? numbers : Texts();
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
    const bool numbers = joinEqualKeys(units, numbersThatRecur(cohort));
    if (joinEqualKeys(units, stemsOfNumberedScans(cohort)) || namesakes || numbers) {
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
        for (Subject& subject : cohort.subjects) {
            subject.identity.family = {families.empty() ? "" : subject.attributes[families.front()]};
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
