#include "engine/import/subjects/pairing.h"

#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/row_order.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_choice.h"
#include "engine/import/subjects/visit_rows.h"

#include <set>
#include <span>

namespace cohortex {
namespace {

void takeIdColumn(Pairing& pairing, int column, Recipe& recipe) {
    pairing.ids = pairing.table.column(column);
    if (std::exchange(recipe.source.idColumn, pairing.table.columns[column]).empty()) {
        pairing.notes.push_back({fmt::format("The IDs are taken from the column '{}'", recipe.source.idColumn)});
    }
}

/// Tools such as SPM and GRETNA put small letters right before the ID, as in "zHC001". They are passed over if nothing
/// matches otherwise.
IdMatching matchIdsAfterPrefix(Texts names, const Texts& ids) {
    IdMatching matching = matchIds(names, ids);
    for (std::size_t at = 1; matching.people == 0; ++at) {
        for (std::string& name : names) {
            char& letter = name[name.rfind('/') + at];
            if (letter < 'a' || letter > 'z') {
                return matching;
            }
            letter = '_';
        }
        matching = matchIds(names, ids);
    }
    return matching;
}

/// Names that count from 0 beside IDs that count from 1 would give each scan its neighbour's row.
void requireNoShift(const IdMatching& matching, const Texts& names, const Pairing& pairing) {
    const bool shifted = names.size() == pairing.ids.size() && matching.rows.front() < 0 &&
                         std::ranges::count(matching.rows, -1) == 1 && matching.people + 1 == std::ssize(names) &&
                         mentions(names.front(), R"((?<!\d)0+(?!\d))") &&
                         mentions(pairing.ids[matching.rows.back()], R"(\d$)");
    if (shifted) {
        throw Ambiguity(
            fmt::format("The scans are counted from 0, as in {}, and {} has no such ID.", names.front(),
                        pairing.table.name),
            "match",
            {{"rows", fmt::format("the first scan is '{}', and the others follow the rows", pairing.ids.front())},
             {"ids", "the numbers are the IDs, and that scan is left out"}});
    }
}

/// For a label that differs between a person's rows, where a scan has several.
void requireOneOccasion(const Pairing& pairing, int label) {
    const ColumnTable& table = pairing.table;
    for (const int column : columnsOfOccasions(table, pairing.ids)) {
        if (column != label && !usualColumn({table.columns[column]}, ColumnRole::Sex) &&
            2 * std::ranges::count(pairing.rows, 1U, &std::vector<int>::size) < std::ssize(pairing.rows)) {
            const std::string& name = table.columns[column];
            throw Ambiguity(fmt::format("'{}' changes with '{}', and the scans' names do not say which row is theirs.",
                                        table.columns[label], name),
                            "where", convertAll(distinctValues(table.column(column)), [&](const std::string& value) {
                                return Ambiguity::Choice{
                                    fmt::format("{}={}", name, value),
                                    fmt::format("the scans are of the rows with {} {}", name, value)};
                            }));
        }
    }
}

}  // namespace

void pairByIds(Pairing& pairing, const Texts& names, Recipe& recipe) {
    const ColumnTable& table = pairing.table;
    const char* order = table.rows.size() == names.size() && recipe.source.scanList.empty()
                            ? " or, if the rows are in the order of the scans, add --match rows"
                            : "";
    const std::optional<int> id = recipe.source.idColumn.empty() ? onlyIdColumn(table, names)
                                                                 : requireColumn(table.columns, recipe.source.idColumn);
    if (!id) {
        if (const auto choices = columnsOfNumbersIn(table, names); !choices.empty()) {
            throw Ambiguity(
                fmt::format("No column of {} has a usual name for IDs, and numbers can match by accident.", table.name),
                "id", choices);
        }
        if (*order != 0) {
            throw Ambiguity(
                fmt::format("No column of {} holds IDs, so only their order can pair its rows with the scans.",
                            table.name),
                "match", {{"rows", fmt::format("the first row is that of {}, and so on", names.front())}});
        }
        throw UsageError("No column of {} holds IDs that are in the scans' names, such as '{}'. Name the column with "
                         "--id.",
                         table.name, names.front());
    }
    takeIdColumn(pairing, *id, recipe);
    const IdMatching matching = matchIdsAfterPrefix(names, pairing.ids);
    if (matching.people == 0) {
        throw Error("No scan's name holds an ID from the column '{}' of {}: the first scan is '{}' and the first ID is "
                    "'{}'. Name the right column with --id{}. A scan list, which inspect --write-scans drafts, can "
                    "pair them too.",
                    recipe.source.idColumn, table.name, names.front(), pairing.ids.front(), order);
    }
    if (!matching.collision.empty()) {
        throw Error("The IDs collide. {} Spell them alike in {} and in the names of the files.", matching.collision,
                    table.name);
    }
    if (!recipe.source.match && recipe.source.scanList.empty()) {
        requireNoShift(matching, names, pairing);
    }
    const std::vector<int> people = numbered(pairing.ids);
    const auto rowsOfPeople = groupedBy(indicesBelow(std::ssize(people)), [&](int row) { return people[row]; });
    pairing.rows =
        convertAll(matching.rows, [&](int row) { return row < 0 ? std::vector<int>() : rowsOfPeople[people[row]]; });
    pairing.rule = matching.rule;
    pairing.places = matching.places;
    nameVisitsOfRows(pairing, recipe.source.visitRows);
}

void pairByOrder(Pairing& pairing, const Texts& people, const PathFields& fields, bool tableWasGiven, Recipe& recipe) {
    const ColumnTable& table = pairing.table;
    // The table has a row for each scan, or else for each person.
    const std::vector<int> counted =
        table.rows.size() == people.size() ? indicesBelow(std::ssize(people)) : numbered(people);
    const std::size_t count = std::ranges::max(counted) + 1;
    const RowOrder order = table.rows.size() == count
                               ? rowsInOrder(counted, fields, table, labelColumnOf(table, recipe))
                               : RowOrder{counted};
    const std::vector<int>& places = order.rows;
    const std::string& first = people[std::ranges::find(places, 0) - places.begin()];
    if (!order.certain && !recipe.source.match) {
        throw Ambiguity(
            fmt::format(
                "The scans carry no IDs, and no column of {} says which of their folders or stacks a row is of.",
                table.name),
            "match", {{"rows", fmt::format("the rows follow the paths in alphabetical order, from '{}'", first)}},
            "For another order, draft a scan list with inspect --write-scans.");
    }
    const bool idWasGiven = !recipe.source.idColumn.empty();
    const auto id =
        idWasGiven ? requireColumn(table.columns, recipe.source.idColumn) : usualColumn(table.columns, ColumnRole::Id);
    if (id) {
        takeIdColumn(pairing, *id, recipe);
        const IdMatching numbers = matchIds(people, pairing.ids);
        // In a table that is sorted by ID, the order of the rows and that of the IDs are one reading.
        const bool sorted =
            tableWasGiven && !idWasGiven && std::ranges::is_sorted(pairing.ids, naturalLess) &&
            (distinctCount(people) == std::ssize(people) || distinctCount(pairing.ids) == std::ssize(pairing.ids));
        std::vector<Ambiguity::Choice> choices;
        if (numbers.people == std::ssize(std::set(people.begin(), people.end())) ||
            numbers.people == std::ssize(table.rows)) {
            choices.push_back({"ids", "the first scan has the ID 1, and so on"});
        }
        if (table.rows.size() == count) {
            choices.push_back({"rows", fmt::format("the first scan is '{}', and the others follow the rows",
                                                   pairing.ids[places.front()])});
        }
        const bool oneReading = table.rows.size() == count && (sorted || numbers.rows == places);
        if (!recipe.source.match && !choices.empty() && !oneReading) {
            throw Ambiguity(
                fmt::format("The {} scans carry no IDs, so only their order can pair them with the rows of {}.",
                            people.size(), table.name),
                "match", choices);
        }
    }
    if (table.rows.size() != count) {
        throw Error("There are {} scans and {} has {} rows, so they cannot be paired by their order.", people.size(),
                    table.name, table.rows.size());
    }
    pairing.ids.resize(count);
    for (std::size_t scan = 0; scan < people.size() && !id; ++scan) {
        pairing.ids[places[scan]] = people[scan];
    }
    pairing.rows = convertAll(places, [](int row) { return std::vector{row}; });
    pairing.rule = {"The scans are paired with the table by their order",
                    {.people = {fmt::format("'{}' is its first row, '{}'", first, pairing.ids.front())}}};
    recipe.source.match = Match::Rows;
}

std::vector<int> settledRows(Pairing& pairing, const Recipe& recipe) {
    const ColumnTable& table = pairing.table;
    Selection ofTable{recipe.selection.where};
    std::erase_if(ofTable.where, [&](const Condition& one) { return !findColumn(table.columns, one.column); });
    const SubjectFilter filter(ofTable, {.columns = table.columns});
    const auto labels =
        recipe.target.labelColumn.empty() ? std::nullopt : findColumn(table.columns, recipe.target.labelColumn);
    const auto label = [&](int row) { return labels ? table.rows[row][*labels] : ""; };
    const std::vector<int> visits = placesOfVisits(pairing);
    std::set<std::string> repeated;
    std::vector<int> settled = convertAll(pairing.rows, [&](const std::vector<int>& all) {
        std::vector<int> allowed = all;
        std::erase_if(allowed,
                      [&](int row) { return all.size() > 1 && filter.objection({.attributes = table.rows[row]}); });
        if (allowed.empty()) {
            return all.empty() ? -1 : all.front();
        }
        std::ranges::stable_sort(allowed, {}, [&](int row) { return visits[row]; });
        const int row = allowed.front();
        for (const int other : std::span(allowed).subspan(1)) {
            if (valueKey(label(other)) != valueKey(label(row))) {
                requireOneOccasion(pairing, *labels);
                throw Error("{} has the ID '{}' on line {} as '{}' and on line {} as '{}'. Keep one of them. If they "
                            "are two people, a scan list can say whose each scan is.",
                            table.name, pairing.ids[row], table.lines[row], label(row), table.lines[other],
                            label(other));
            }
            repeated.insert(pairing.ids[row]);
        }
        return row;
    });
    if (!repeated.empty()) {
        pairing.notes.push_back(
            {"The table has several rows for some people, and the first, or that of the earliest visit, is used",
             {.people = {repeated.begin(), repeated.end()}}});
    }
    return settled;
}

}  // namespace cohortex
