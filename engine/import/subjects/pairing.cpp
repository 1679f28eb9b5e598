#include "engine/import/subjects/pairing.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/ambiguity.h"
#include "engine/import/files/file_names.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/subjects/visits.h"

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
        (recipe.target.labelColumn.empty() || recipe.target.labelColumn == kFolderColumn) &&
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

/// Of the rows that share a scan's ID, takes that of its session, else the first that --where allows, provided that
/// they agree on the label.
void settleRepeatedRows(Pairing& pairing, const ScanSource& source, const Recipe& recipe) {
    const SubjectFilter filter({recipe.selection.where}, {.columns = pairing.table.columns});
    const VisitRows visits(pairing.table);
    std::map<std::string, std::vector<int>> rowsOfId;
    for (int row = 0; row < std::ssize(pairing.ids); ++row) {
        rowsOfId[pairing.ids[row]].push_back(row);
    }
    const bool idsRepeat = rowsOfId.size() < pairing.ids.size();
    const auto label = [&](int row) {
        return pairing.labelColumn ? pairing.table.rows[row][*pairing.labelColumn] : "";
    };
    std::set<std::string> repeated;
    for (std::size_t scan = 0; scan < pairing.rows.size() && idsRepeat; ++scan) {
        int& row = pairing.rows[scan];
        if (row < 0) {
            continue;
        }
        const std::vector<int>& all = rowsOfId[pairing.ids[row]];
        std::vector<int> same = visits.ownRows(source.entries[scan], all).value_or(all);
        row = same.empty() ? -1 : same.front();
        std::erase_if(
            same, [&](int other) { return filter.objection({.attributes = pairing.table.rows[other]}).has_value(); });
        if (same.empty()) {
            continue;
        }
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
    settleRepeatedRows(pairing, source, recipe);
}

/// Scans that are only counted pair by order if that is meant, or if the table's IDs are that same count. A file's own
/// number is an ID; a place in a stack may be one.
void pairNumberedScans(Pairing& pairing, const ScanSource& source, bool orderIsMeant, Recipe& recipe) {
    const IdMatching matching = matchIds(source.entries, pairing.ids);
    const bool counted = matching.rows == rowsInOrder(pairing.ids.size());
    const bool numbersFit =
        matching.people == std::min(std::ssize(source.entries), std::ssize(pairing.ids)) && matching.collision.empty();
    if (!recipe.source.match && !counted && numbersFit && source.inputs.empty()) {
        pairByIds(pairing, source, matching, recipe);
        return;
    }
    std::vector<Ambiguity::Choice> choices;
    if (numbersFit) {
        choices.push_back({"ids", "the first scan has the ID 1, and so on"});
    }
    if (pairing.ids.size() == source.entries.size()) {
        choices.push_back(
            {"rows", fmt::format("the first scan is '{}', and the others follow the rows", pairing.ids.front())});
    }
    if (!orderIsMeant && !counted && !choices.empty()) {
        throw Ambiguity(fmt::format("The {} scans carry no IDs, so only their order can pair them with the rows of {}.",
                                    source.entries.size(), pairing.table.name),
                        "match", choices);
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
        // In a table that is sorted by ID, the order of the rows and that of the IDs are one reading.
        const bool inOrder = tableWasGiven && !idWasGiven && pairing.ids.size() == source.entries.size() &&
                             std::ranges::is_sorted(pairing.ids, naturalLess);
        pairNumberedScans(pairing, source, recipe.source.match == Match::Rows || !id || inOrder, recipe);
    }
}

/// The one column that is no ID, if it could hold groups. Throws Ambiguity if it takes a choice among several.
std::optional<int> onlyLabelColumn(const ColumnTable& table) {
    constexpr std::size_t kMostLikelyGroups = 10;
    std::vector<Ambiguity::Choice> choices;
    int others = 0;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const Texts cells = unifiedSpellings(table.column(column));
        std::set<std::string> values(cells.begin(), cells.end());
        values.erase("");
        const std::string& name = table.columns[column];
        others += name.empty() || usualColumn({name}, ColumnRole::Id) ? 0 : 1;
        if (!name.empty() && values.size() > 1 && values.size() <= std::min(kMostLikelyGroups, cells.size() / 2)) {
            choices.push_back({name, shortList({values.begin(), values.end()}, 4)});
        }
    }
    if (choices.empty()) {
        return std::nullopt;
    }
    const Texts first = {choices.front().value};
    if (others > 1 || usualColumn(first, ColumnRole::Sex) || usualColumn(first, ColumnRole::Site)) {
        throw Ambiguity(fmt::format("No column of {} has a usual name for groups.", table.name), "label", choices);
    }
    return findColumn(table.columns, first.front());
}

/// The columns that the scans' folders and names give, where the recipe asks for one that the table lacks.
std::map<std::string, Texts> columnsOfNames(const ColumnTable& table, const ScanSource& source, const Recipe& recipe) {
    std::map<std::string, Texts> columns;
    for (const std::string& name : {recipe.target.labelColumn, recipe.source.siteColumn}) {
        if (name == kPrefixColumn) {
            columns[name] = prefixesOfNames(source.entries);
        } else if (name == kFolderColumn) {
            const ColumnTable names = tableOfNames(source.entries);
            columns[name] = names.columns.size() > 1 ? names.column(1) : Texts();
        }
    }
    std::erase_if(columns,
                  [&](const auto& column) { return column.second.empty() || findColumn(table.columns, column.first); });
    return columns;
}

/// Rows without a scan are left blank.
void addColumnOfScans(Pairing& pairing, const std::string& name, const Texts& cells) {
    pairing.table.columns.push_back(name);
    std::ranges::for_each(pairing.table.rows, [](Texts& row) { row.emplace_back(); });
    for (std::size_t scan = 0; scan < cells.size(); ++scan) {
        if (pairing.rows[scan] >= 0) {
            pairing.table.rows[pairing.rows[scan]].back() = cells[scan];
        }
    }
}

void joinFurtherTable(Pairing& pairing, const Texts& ids, const std::filesystem::path& file, const Recipe& recipe) {
    joinTable(pairing.table, ids, readSubjectTable(file, {.source = {.sheet = recipe.source.sheet}}),
              recipe.source.idColumn);
    pairing.furtherTables.push_back(file);
    pairing.notes.push_back({"A further table is joined by ID", {.files = {fileName(file)}}});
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
    pairing.labelColumn = pairing.labelColumn ? pairing.labelColumn : onlyLabelColumn(pairing.table);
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

void joinBraphVariables(Pairing& pairing, const ScanSource& source, const Recipe& recipe) {
    const auto folders =
        convertAll(source.entries, [](const ScanEntry& entry) { return utf8Path(entry.origin).parent_path(); });
    for (const auto& folder : std::set(folders.begin(), folders.end())) {
        if (const auto file = braphVariablesOf(folder)) {
            Texts ids(folders.size());
            for (std::size_t scan = 0; scan < ids.size(); ++scan) {
                ids[scan] = folders[scan] == folder ? source.entries[scan].names.front() : "";
            }
            joinFurtherTable(pairing, ids, *file, recipe);
        }
    }
}

Pairing pairWithFolders(const ScanSource& source, Recipe& recipe) {
    Pairing pairing{tableOfNames(source.entries), rowsInOrder(source.entries.size())};
    pairing.ids = pairing.table.column(0);
    const bool hasFolders = pairing.table.columns.size() > 1;
    const Texts prefixes = prefixesOfNames(source.entries);
    if (!prefixes.empty()) {
        addColumnOfScans(pairing, kPrefixColumn, prefixes);
    }
    joinBraphVariables(pairing, source, recipe);
    const std::string& label = recipe.target.labelColumn;
    if (!recipe.target.takesLabels()) {
        return pairing;
    }
    if (const auto named = findColumn(pairing.table.columns, label); named > 0) {
        pairing.labelColumn = named;
    } else if (hasFolders) {
        pairing.labelColumn = 1;
        pairing.table.columns[1] = label.empty() ? kFolderColumn : label;
    } else if (prefixes.empty()) {
        throw Error("Nothing says which group each of the {} scans in {} is in. Give a subject table with --table and "
                    "--label, or put each group in a folder of its own.",
                    source.entries.size(), utf8(recipe.source.path));
    } else if (label.empty() && std::ranges::any_of(prefixes, namesControls)) {
        pairing.labelColumn = 1;
    } else {
        const std::set<std::string> sets(prefixes.begin(), prefixes.end());
        throw Ambiguity(
            "There is no subject table, and the files' names begin in several ways, which may be groups or sites.",
            "label", {{kPrefixColumn, "the groups are " + shortList({sets.begin(), sets.end()})}});
    }
    pairing.rule = {pairing.table.columns[*pairing.labelColumn] == kPrefixColumn
                        ? "There is no subject table, so the letters that the files' names begin with are the groups"
                        : "There is no subject table, so each folder or stack is a group"};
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
    for (const auto& file : recipe.source.joinedTables) {
        const Texts& columns = pairing.table.columns;
        const int id = recipe.source.idColumn.empty() ? usualColumn(columns, ColumnRole::Id).value_or(0)
                                                      : requireColumn(columns, recipe.source.idColumn);
        joinFurtherTable(pairing, pairing.table.column(id), file, recipe);
    }
    const auto ofNames = columnsOfNames(pairing.table, source, recipe);
    if (!ofNames.contains(recipe.target.labelColumn)) {
        findLabelColumn(pairing, recipe);
    }
    pairWithTable(pairing, source, tableWasGiven, recipe);
    for (const auto& [name, cells] : ofNames) {
        addColumnOfScans(pairing, name, cells);
    }
    if (ofNames.contains(recipe.target.labelColumn)) {
        findLabelColumn(pairing, recipe);
    }
    return pairing;
}

}  // namespace cohortex
