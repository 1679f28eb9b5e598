#include "engine/import/subjects/units.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/subjects/copies.h"

#include <QRegularExpression>
#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <numeric>
#include <set>

namespace cohortex {
namespace {

class UnitForest {
public:
    explicit UnitForest(int size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    int root(int subject) {
        while (parents_[subject] != subject) {
            subject = parents_[subject] = parents_[parents_[subject]];
        }
        return subject;
    }

    /// True if they were apart.
    bool join(int first, int second) {
        const std::array roots = {root(first), root(second)};
        parents_[std::ranges::max(roots)] = std::ranges::min(roots);
        return roots[0] != roots[1];
    }

    /// Joins the subjects that have the same key, unless it is empty. True if any were apart.
    bool joinEqual(const Texts& keys) {
        std::map<std::string, int> firsts;
        bool joined = false;
        for (int index = 0; index < std::ssize(keys); ++index) {
            joined =
                (!keys[index].empty() && join(index, firsts.try_emplace(keys[index], index).first->second)) || joined;
        }
        return joined;
    }

private:
    std::vector<int> parents_;
};

Texts keysInColumn(const Cohort& cohort, int column) {
    return convertAll(cohort.subjects, [&](const Subject& subject) { return valueKey(subject.attributes[column]); });
}

/// The columns with a usual name for the role, but for any with too few values to name anyone, as a family history has.
std::vector<int> columnsOfUnits(const Cohort& cohort, ColumnRole role) {
    std::vector<int> columns = usualColumns(cohort.columns, role);
    std::erase_if(columns, [&](int column) {
        const Texts keys = keysInColumn(cohort, column);
        const std::size_t distinct = std::set(keys.begin(), keys.end()).size();
        return distinct <= 3 || 50 * distinct <= keys.size();
    });
    return columns;
}

/// "P01" for "P01_1", "P01b" and "P01_m12", if those endings are dates, or too few to number people and name no groups.
Texts stemsOfNumberedScans(const Cohort& cohort) {
    constexpr std::size_t kMostEndings = 10;
    static const QRegularExpression parts(
        R"(^(.*?\d)(?:[_.-](?:19|20)\d\d[_.-]?[01]\d[_.-]?[0-3]\d|([_.-][[:alnum:]]+| ?\(\d\)?|[a-d]))$)");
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
    const bool repeats = distinct > 3 && endings.size() <= std::min(distinct, kMostEndings) &&
                         !areGroupNames({endings.begin(), endings.end()});
    return repeats ? stems : Texts();
}

}  // namespace

void assignUnits(Cohort& cohort, Source& source) {
    UnitForest forest(cohort.size());
    const Texts people =
        convertAll(cohort.subjects, [](const Subject& subject) { return lowered(subject.person().name); });
    if (forest.joinEqual(people)) {
        cohort.notes.push_back(
            {fmt::format("The {} scans are of {} people. A person's scans stay on one side of every split",
                         cohort.size(), std::set(people.begin(), people.end()).size())});
    }
    if (forest.joinEqual(stemsOfNumberedScans(cohort))) {
        cohort.notes.push_back(
            {"IDs that differ only in their endings may be one person's, and stay on one side of every split"});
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
        columns.insert(columns.end(), families.begin(), families.end());
    }
    for (const int column : columns) {
        if (forest.joinEqual(keysInColumn(cohort, column))) {
            cohort.notes.push_back(
                {fmt::format("Scans with the same '{}' stay on one side of every split", cohort.columns[column])});
        }
    }
    Texts identical;
    for (const auto& [first, second] : copiesOfScans(cohort)) {
        forest.join(first, second);
        identical.push_back(fmt::format("{} = {}", cohort.subjects[first].id, cohort.subjects[second].id));
    }
    if (!identical.empty()) {
        cohort.notes.push_back(
            {"Some scans are duplicates, identical or nearly so, and stay on one side of every split",
             {.people = identical}});
    }
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].unit = cohort.subjects[forest.root(index)].person().name;
    }
}

}  // namespace cohortex
