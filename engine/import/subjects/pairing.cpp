#include "engine/import/subjects/pairing.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/ambiguity.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/subject_table.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace cohortex {
namespace {

std::vector<int> rowsInOrder(std::size_t count) {
    std::vector<int> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

std::string onlyTable(const std::vector<std::string>& tables) {
    if (tables.size() > 1 && fileStem(tables.front()) != "participants") {
        std::vector<Ambiguity::Choice> choices;
        choices.reserve(tables.size());
        for (const std::string& table : tables) {
            choices.push_back({table, fileName(utf8Path(table))});
        }
        throw Ambiguity("Several files could be the subject table.", "table", choices);
    }
    return tables.empty() ? std::string() : tables.front();
}

/// A table in the cohort's folder comes before groups by folder, and they come before a table beside that folder.
std::string findTable(const ScanSource& source, const Discovery& discovery, const Recipe& recipe) {
    if (source.table && (!recipe.target.takesLabels() || labelColumnOf(*source.table, recipe))) {
        return {};
    }
    std::string inside = onlyTable(likelyTables(discovery.sideFiles, recipe));
    const bool needsColumns =
        !recipe.source.idColumn.empty() || !recipe.source.siteColumn.empty() || !recipe.selection.where.empty();
    const bool hasFolders = tableOfNames(source.entries).columns.size() > 1;
    if (!inside.empty() && hasFolders && !needsColumns && recipe.target.takesLabels() &&
        (recipe.target.labelColumn.empty() || recipe.target.labelColumn == "folder") &&
        !labelColumnOf(readSubjectTable(inside, recipe), recipe)) {
        return {};
    }
    if (!inside.empty() || (!needsColumns && (!recipe.target.takesLabels() || hasFolders))) {
        return inside;
    }
    return onlyTable(likelyTables(discovery.nearby, recipe));
}

/// The column whose values are found in the most scans' names, and of those the most exactly.
std::optional<int> bestIdColumn(const ColumnTable& table, const std::vector<ScanEntry>& entries) {
    const auto usual = usualColumn(table.columns, ColumnRole::Id);
    std::optional<int> best;
    std::tuple<int, int, bool> bestScore(0, 0, true);
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const std::vector<std::string> ids = table.column(column);
        // Row numbers and small measurements can match by accident, so bare numbers need a name that says "ID".
        const bool named = column == usual || mentions(table.columns[column], "id$|^id|subj|participant|file");
        if (!named && std::ranges::any_of(ids, [](const std::string& id) { return parseNumber(id).has_value(); })) {
            continue;
        }
        const IdMatching matching = matchIds(entries, ids);
        const std::tuple score(matching.people, matching.exactLetters, column == usual);
        if (score > bestScore && (named || 4 * matching.people > std::ssize(entries))) {
            best = column;
            bestScore = score;
        }
    }
    return best ? best : usual;
}

void pairByOrder(Pairing& pairing, const ScanSource& source, Recipe& recipe) {
    if (pairing.table.rows.size() != source.entries.size()) {
        throw Error("There are {} scans and {} has {} rows, so they cannot be paired by their order.",
                    source.entries.size(), pairing.table.name, pairing.table.rows.size());
    }
    pairing.rows = rowsInOrder(source.entries.size());
    pairing.rule = {"The scans are paired with the table by their order",
                    {.people = {fmt::format("'{}' is its first row, '{}'", source.entries.front().names.front(),
                                            pairing.ids.front())}}};
    recipe.source.match = Match::Rows;
}

/// Of the rows that share a scan's ID, takes the first that --where allows, provided that they agree on the label.
void settleRepeatedRows(Pairing& pairing, const Recipe& recipe) {
    const SubjectFilter filter({recipe.selection.where}, {.columns = pairing.table.columns});
    std::map<std::string, std::vector<int>> allowed;
    for (int row = 0; row < std::ssize(pairing.ids); ++row) {
        if (!filter.objection({.attributes = pairing.table.rows[row]})) {
            allowed[pairing.ids[row]].push_back(row);
        }
    }
    const auto label = [&](int row) {
        return pairing.labelColumn ? pairing.table.rows[row][*pairing.labelColumn] : "";
    };
    std::set<std::string> repeated;
    for (int& row : pairing.rows) {
        if (row < 0 || !allowed.contains(pairing.ids[row])) {
            continue;
        }
        const std::vector<int>& same = allowed[pairing.ids[row]];
        row = same.front();
        for (const int other : std::span(same).subspan(1)) {
            if (valueKey(label(other)) != valueKey(label(row))) {
                throw Error("{} has the ID '{}' on line {} as '{}' and on line {} as '{}'. Keep one of them.",
                            pairing.table.name, pairing.ids[row], pairing.table.lines[row], label(row),
                            pairing.table.lines[other], label(other));
            }
            repeated.insert(pairing.ids[row]);
        }
    }
    if (!repeated.empty()) {
        pairing.notes.push_back({"The table has several rows for some people, and the first is used",
                                 {.people = {repeated.begin(), repeated.end()}}});
    }
}

void pairByIds(Pairing& pairing, const ScanSource& source, const IdMatching& matching, const Recipe& recipe) {
    if (matching.people == 0) {
        throw Error("No scan's name holds an ID from the column '{}' of {}: the first scan is '{}' and the first ID is "
                    "'{}'. Name the right column with --id, or pair them by their order with --match rows.",
                    recipe.source.idColumn, pairing.table.name, source.entries.front().names.front(),
                    pairing.ids.front());
    }
    if (!matching.collision.empty()) {
        throw Error("The IDs collide. {} Spell them alike in {} and in the names of the files.", matching.collision,
                    pairing.table.name);
    }
    pairing.rows = matching.rows;
    pairing.rule = matching.rule;
    settleRepeatedRows(pairing, recipe);
}

/// Scans that are only counted pair by order if the table has no IDs either, if a table was given with no ID column,
/// or if its IDs are that same count.
void pairNumberedScans(Pairing& pairing, const ScanSource& source, bool orderIsMeant, Recipe& recipe) {
    const bool counted = matchIds(source.entries, pairing.ids).rows == rowsInOrder(pairing.ids.size());
    if (!orderIsMeant && !counted && pairing.ids.size() == source.entries.size()) {
        throw Ambiguity(fmt::format("The {} scans carry no IDs, so only their order can pair them with the rows of {}.",
                                    source.entries.size(), pairing.table.name),
                        "match", {{"rows", fmt::format("the first scan is '{}', and so on", pairing.ids.front())}});
    }
    pairByOrder(pairing, source, recipe);
}

void pairWithTable(Pairing& pairing, const ScanSource& source, bool tableWasGiven, Recipe& recipe) {
    const ColumnTable& table = pairing.table;
    const bool byOrder = recipe.source.match == Match::Rows || (source.numbered && recipe.source.match != Match::Ids);
    const bool idWasGiven = !recipe.source.idColumn.empty();
    const std::optional<int> id = idWasGiven ? requireColumn(table.columns, recipe.source.idColumn)
                                  : byOrder  ? usualColumn(table.columns, ColumnRole::Id)
                                             : bestIdColumn(table, source.entries);
    if (id) {
        pairing.ids = table.column(*id);
        recipe.source.idColumn = table.columns[*id];
    } else if (byOrder) {
        pairing.ids = tableOfNames(source.entries).column(0);
    } else {
        throw UsageError("No column of {} holds IDs that are in the scans' names, such as '{}'. Name the column with "
                         "--id, or pair them by their order with --match rows.",
                         table.name, source.entries.front().names.front());
    }
    if (id && !idWasGiven) {
        pairing.notes.push_back({fmt::format("The IDs are taken from the column '{}'", recipe.source.idColumn)});
    }
    if (!byOrder) {
        pairByIds(pairing, source, matchIds(source.entries, pairing.ids), recipe);
    } else {
        pairNumberedScans(pairing, source, recipe.source.match == Match::Rows || !id || (tableWasGiven && !idWasGiven),
                          recipe);
    }
}

void findLabelColumn(Pairing& pairing, Recipe& recipe) {
    const auto& columns = pairing.table.columns;
    if (!recipe.target.takesLabels()) {
        return;
    }
    if (!recipe.target.labelColumn.empty()) {
        pairing.labelColumn = requireColumn(columns, recipe.target.labelColumn);
        return;
    }
    pairing.labelColumn = labelColumnOf(pairing.table, recipe);
    if (!pairing.labelColumn) {
        throw UsageError("Name the column of groups with --label. {} has: {}.", pairing.table.name,
                         shortList(columns, 20));
    }
    recipe.target.labelColumn = columns[*pairing.labelColumn];
    pairing.notes.push_back({fmt::format("The groups are taken from the column '{}'", recipe.target.labelColumn)});
}

Pairing pairWithOwnColumns(const ScanSource& source, Recipe& recipe) {
    Pairing pairing{cleanedTable(*source.table, recipe), rowsInOrder(source.entries.size())};
    if (!recipe.source.idColumn.empty()) {
        requireColumn(pairing.table.columns, recipe.source.idColumn);
    }
    for (const ScanEntry& entry : source.entries) {
        pairing.ids.push_back(entry.names.front());
    }
    pairing.rule = {"The scans and their labels are in one file"};
    findLabelColumn(pairing, recipe);
    return pairing;
}

Pairing pairWithFolders(const ScanSource& source, const Recipe& recipe) {
    Pairing pairing{tableOfNames(source.entries), rowsInOrder(source.entries.size())};
    pairing.ids = pairing.table.column(0);
    if (!recipe.target.takesLabels()) {
        return pairing;
    }
    if (pairing.table.columns.size() < 2) {
        throw Error("Nothing says which group each of the {} scans in {} is in. Give a subject table with --table and "
                    "--label, or put each group in a folder of its own.",
                    source.entries.size(), utf8(recipe.source.path));
    }
    pairing.labelColumn = 1;
    pairing.table.columns[1] = recipe.target.labelColumn.empty() ? "folder" : recipe.target.labelColumn;
    pairing.rule = {"There is no subject table, so each folder or stack is a group"};
    return pairing;
}

}  // namespace

Pairing pairScans(const ScanSource& source, const Discovery& discovery, Recipe& recipe) {
    const bool tableWasGiven = !recipe.source.table.empty();
    if (!tableWasGiven) {
        recipe.source.table = utf8Path(findTable(source, discovery, recipe));
    }
    std::error_code missing;
    if (source.table && (recipe.source.table.empty() ||
                         std::filesystem::equivalent(recipe.source.table, source.table->name, missing))) {
        return pairWithOwnColumns(source, recipe);
    }
    if (recipe.source.table.empty()) {
        return pairWithFolders(source, recipe);
    }
    Pairing pairing{readSubjectTable(recipe.source.table, recipe)};
    if (!tableWasGiven) {
        pairing.notes.push_back(
            {"The subject table is found beside the scans", {.files = {fileName(recipe.source.table)}}});
    }
    findLabelColumn(pairing, recipe);
    pairWithTable(pairing, source, tableWasGiven, recipe);
    return pairing;
}

}  // namespace cohortex
