#include "engine/import/subjects/pairing.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/lists.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/name_columns.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_choice.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/subjects/visits.h"

#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

std::vector<int> rowsInOrder(std::size_t count) {
    std::vector<int> rows = indicesBelow(count);
    return rows;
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

const char* adviceOnOrder(const Pairing& pairing, const ScanSource& source) {
    return pairing.table.rows.size() == source.entries.size()
               ? " or, if the rows are in the order of the scans, add --match rows"
               : "";
}

void pairByIds(Pairing& pairing, const ScanSource& source, const IdMatching& matching, const Recipe& recipe) {
    if (matching.people == 0) {
        throw Error("No scan's name holds an ID from the column '{}' of {}: the first scan is '{}' and the first ID is "
                    "'{}'. Name the right column with --id{}.",
                    recipe.source.idColumn, pairing.table.name, source.entries.front().names.front(),
                    pairing.ids.front(), adviceOnOrder(pairing, source));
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
                         "--id{}.",
                         table.name, source.entries.front().names.front(), adviceOnOrder(pairing, source));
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

/// Rows without a scan are left blank. Scans that share a row and differ in this column each get a copy of it.
void addColumnOfScans(Pairing& pairing, const std::string& name, const Texts& cells) {
    ColumnTable& table = pairing.table;
    table.columns.push_back(name);
    std::ranges::for_each(table.rows, [](Texts& row) { row.emplace_back(); });
    for (std::size_t scan = 0; scan < cells.size(); ++scan) {
        int& row = pairing.rows[scan];
        if (row < 0) {
            continue;
        }
        if (const std::string& taken = table.rows[row].back(); !taken.empty() && taken != cells[scan]) {
            table.rows.push_back(table.rows[row]);
            table.lines.push_back(table.lines[row]);
            pairing.ids.push_back(pairing.ids[row]);
            row = static_cast<int>(table.rows.size()) - 1;
        }
        table.rows[row].back() = cells[scan];
    }
}

void takeEvidentSites(const Texts& columns, const ColumnTable& names, Recipe& recipe) {
    if (const auto sites = evidentSites(names);
        sites && recipe.source.siteColumn.empty() && !usualColumn(columns, ColumnRole::Site)) {
        recipe.source.siteColumn = names.columns[*sites];
    }
}

void joinFurtherTable(Pairing& pairing, const Texts& ids, const std::filesystem::path& file, const Recipe& recipe) {
    joinTable(pairing.table, ids,
              readSubjectTable(file, {.source = {.sheet = recipe.source.sheet, .idColumn = recipe.source.idColumn}}),
              recipe.source.idColumn);
    pairing.furtherTables.push_back(file);
    pairing.notes.push_back({"A further table is joined by ID", {.files = {fileName(file)}}});
}

/// Groups that come from the scans' names are no column of the table yet.
void findLabelColumn(Pairing& pairing, const ColumnTable& names, Recipe& recipe) {
    std::string& label = recipe.target.labelColumn;
    if (!recipe.target.takesLabels()) {
        return;
    }
    if (label.empty()) {
        label = inferredLabelColumn(pairing.table, names);
        pairing.notes.push_back({fmt::format("The groups are taken from the column '{}'", label)});
    }
    if (findColumn(pairing.table.columns, label) || !findColumn(names.columns, label)) {
        pairing.labelColumn = requireColumn(pairing.table.columns, label);
    }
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
    findLabelColumn(pairing, {}, recipe);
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

int labelColumnOfNames(ColumnTable& names, const Recipe& recipe) {
    const std::string& label = recipe.target.labelColumn;
    if (const auto named = findColumn(names.columns, label); named > 0) {
        return *named;
    }
    const std::vector<Ambiguity::Choice> choices = possibleGroups(names);
    if (choices.empty()) {
        throw Error("Nothing says which group each of the {} scans in {} is in. Give a subject table with --table and "
                    "--label, or put each group in a folder of its own.",
                    names.rows.size(), utf8(recipe.source.path));
    }
    const std::string& first = choices.front().value;
    const bool byFolder = first == kFolderColumn || first == kSubfolderColumn;
    if (choices.size() > 1 || (!byFolder && !(label.empty() && evidentGroups(names)))) {
        throw Ambiguity("There is no subject table, and the scans' names or folders may stand for groups or for sites.",
                        "label", choices);
    }
    const int column = requireColumn(names.columns, first);
    names.columns[column] = label.empty() ? first : label;
    return column;
}

Pairing pairWithNames(const ScanSource& source, const ColumnTable& names, Recipe& recipe) {
    Pairing pairing{names, rowsInOrder(source.entries.size()), names.column(0)};
    joinBraphVariables(pairing, source, recipe);
    takeEvidentSites(pairing.table.columns, names, recipe);
    if (recipe.target.takesLabels()) {
        pairing.labelColumn = labelColumnOfNames(pairing.table, recipe);
        const std::string& label = pairing.table.columns[*pairing.labelColumn];
        pairing.rule = {label == kPrefixColumn || label == kSuffixColumn
                            ? "There is no subject table, so a word in the files' names gives the groups"
                            : "There is no subject table, so each folder or stack is a group"};
    }
    return pairing;
}

}  // namespace

Pairing pairScans(const ScanSource& source, const Discovery& discovery, Recipe& recipe) {
    const bool tableWasGiven = !recipe.source.table.empty();
    const ColumnTable names = tableOfNames(source.entries);
    if (!tableWasGiven) {
        findTables(source, names, discovery, recipe);
    }
    std::error_code missing;
    if (source.table && (recipe.source.table.empty() ||
                         std::filesystem::equivalent(recipe.source.table, source.table->name, missing))) {
        return pairWithOwnColumns(source, recipe);
    }
    if (recipe.source.table.empty()) {
        return pairWithNames(source, names, recipe);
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
    findLabelColumn(pairing, names, recipe);
    pairWithTable(pairing, source, tableWasGiven, recipe);
    takeEvidentSites(pairing.table.columns, names, recipe);
    for (const std::string& name : {recipe.target.labelColumn, recipe.source.siteColumn}) {
        if (const auto column = findColumn(names.columns, name); column && !findColumn(pairing.table.columns, name)) {
            addColumnOfScans(pairing, name, names.column(*column));
        }
    }
    findLabelColumn(pairing, names, recipe);
    return pairing;
}

}  // namespace cohortex
