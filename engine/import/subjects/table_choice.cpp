#include "engine/import/subjects/table_choice.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/name_columns.h"
#include "engine/import/subjects/subject_table.h"

#include <QRegularExpression>
#include <algorithm>
#include <set>

namespace cohortex {
namespace {

/// The subject table, then any that are joined to it: where just one has the groups, the others only add columns.
Texts tablesToRead(Texts tables, const Recipe& recipe) {
    if (tables.size() < 2) {
        return tables;
    }
    const auto lacksGroups = [&](const std::string& file) {
        try {
            const ColumnTable table = readSubjectTable(utf8Path(file), recipe);
            return !labelColumnOf(table, recipe) && usualColumn(table.columns, ColumnRole::Id);
        } catch (const Error&) {
            return false;  // If it is chosen, reading it names the cause.
        }
    };
    if (fileStem(utf8Path(tables.front())) == "participants" &&
        (!recipe.target.takesLabels() || !lacksGroups(tables.front()))) {
        return {tables.front()};
    }
    const auto others = std::ranges::stable_partition(tables, std::not_fn(lacksGroups));
    const std::size_t withGroups = tables.size() - others.size();
    if (withGroups == 1) {
        return tables;
    }
    tables.resize(withGroups == 0 ? tables.size() : withGroups);
    throw Ambiguity("Several files could be the subject table.", "table", convertAll(tables, [](const auto& table) {
                        return Ambiguity::Choice{table, fileName(utf8Path(table))};
                    }));
}

/// The people found, the letters that are spelled alike, and whether the column has the usual name.
using IdScore = std::tuple<int, int, bool>;

IdScore scoreAsIds(const ColumnTable& table, int column, bool usual, const std::vector<ScanEntry>& entries) {
    static const QRegularExpression idName("id$|^id|subj|participant|file", QRegularExpression::CaseInsensitiveOption);
    // Row numbers and small measurements can match by accident, so bare numbers need a name that says "ID".
    const bool named = usual || QString::fromStdString(table.columns[column]).contains(idName);
    if (!named &&
        std::ranges::any_of(table.rows, [&](const Texts& row) { return parseNumber(row[column]).has_value(); })) {
        return {};
    }
    const Texts ids = table.column(column);
    const auto enough = [&](std::ptrdiff_t people) { return named || 4 * people > std::ssize(entries); };
    if (!enough(std::ssize(std::set(ids.begin(), ids.end())))) {
        return {};
    }
    const IdMatching matching = matchIds(entries, ids);
    return enough(matching.people) ? IdScore(matching.people, matching.exactLetters, usual) : IdScore();
}

bool hasRowForEveryone(const ColumnTable& table, const ScanSource& source, const ColumnTable& names) {
    const auto id = bestIdColumn(table, source.entries);
    const Texts people = names.column(0);
    return id &&
           matchIds(source.entries, table.column(*id)).people >= std::ssize(std::set(people.begin(), people.end()));
}

/// Tables whose names and columns are all unusual, but whose IDs are the scans'.
Texts tablesOfEveryone(const ScanSource& source, const ColumnTable& names, const Discovery& discovery) {
    Texts tables;
    for (const auto& file : discovery.sideFiles) {
        try {
            const ColumnTable table = readSubjectTable(file, {});
            if (table.columns.size() > 1 && hasRowForEveryone(table, source, names)) {
                tables.push_back(utf8(file));
            }
        } catch (const Error&) {
            continue;  // Nobody asked for it, and it is no table.
        }
    }
    return tables;
}

/// A table in the cohort's folder comes before groups by folder, and they come before a table beside that folder.
Texts foundTables(const ScanSource& source, const ColumnTable& names, const Discovery& discovery,
                  const Recipe& recipe) {
    const bool labelled = recipe.target.takesLabels();
    if (source.table && (!labelled || labelColumnOf(*source.table, recipe))) {
        return {};
    }
    Texts inside = tablesToRead(likelyTables(discovery.sideFiles, recipe), recipe);
    if (inside.empty() && labelled && !source.table && !evidentGroups(names) &&
        likelyTables(discovery.nearby, recipe).empty()) {
        inside = tablesToRead(tablesOfEveryone(source, names, discovery), recipe);
    }
    const std::string& site = recipe.source.siteColumn;
    const std::string& label = recipe.target.labelColumn;
    const bool needsColumns =
        !recipe.source.idColumn.empty() || !recipe.selection.where.empty() || (!site.empty() && !isColumnOfNames(site));
    const bool namesSuffice = !needsColumns && (findColumn(names.columns, kFolderColumn) || isColumnOfNames(label));
    if (inside.empty()) {
        return namesSuffice || (!needsColumns && !labelled)
                   ? inside
                   : tablesToRead(likelyTables(discovery.nearby, recipe), recipe);
    }
    if (namesSuffice && labelled && (label.empty() || isColumnOfNames(label))) {
        const ColumnTable table = readSubjectTable(utf8Path(inside.front()), recipe);
        inside.resize(labelColumnOf(table, recipe) || hasRowForEveryone(table, source, names) ? inside.size() : 0);
    }
    return inside;
}

/// The columns with few enough values to be groups.
std::vector<Ambiguity::Choice> columnsOfFewValues(const ColumnTable& table) {
    constexpr std::size_t kMostLikelyGroups = 10;
    std::vector<Ambiguity::Choice> choices;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const Texts cells = unifiedSpellings(table.column(column));
        std::set<std::string> values(cells.begin(), cells.end());
        values.erase("");
        const std::string& name = table.columns[column];
        if (!name.empty() && values.size() > 1 && values.size() <= std::min(kMostLikelyGroups, cells.size() / 2)) {
            choices.push_back({name, shortList({values.begin(), values.end()}, 4)});
        }
    }
    return choices;
}

}  // namespace

void findTables(const ScanSource& source, const ColumnTable& names, const Discovery& discovery, Recipe& recipe) {
    for (const std::string& table : foundTables(source, names, discovery, recipe)) {
        (recipe.source.table.empty() ? recipe.source.table : recipe.source.joinedTables.emplace_back()) =
            utf8Path(table);
    }
}

std::optional<int> bestIdColumn(const ColumnTable& table, const std::vector<ScanEntry>& entries) {
    const auto usual = usualColumn(table.columns, ColumnRole::Id);
    std::vector<IdScore> scores(table.columns.size());
    parallelFor(std::ssize(scores),
                [&](int column) { scores[column] = scoreAsIds(table, column, column == usual, entries); });
    const auto best = std::ranges::max_element(scores);
    return best != scores.end() && std::get<0>(*best) > 0 ? std::optional<int>(best - scores.begin()) : usual;
}

std::string inferredLabelColumn(const ColumnTable& table, const ColumnTable& names) {
    if (const auto usual = usualColumn(table.columns, ColumnRole::Label)) {
        return table.columns[*usual];
    }
    std::vector<Ambiguity::Choice> choices = columnsOfFewValues(table);
    const auto isCovariate = [](const Ambiguity::Choice& choice) {
        return usualColumn({choice.value}, ColumnRole::Sex) || usualColumn({choice.value}, ColumnRole::Site);
    };
    const auto ofNames = possibleGroups(names);
    const bool foldersAlone =
        ofNames.size() == 1 && ofNames.front().value == kFolderColumn && std::ranges::all_of(choices, isCovariate);
    if (evidentGroups(names) || foldersAlone) {
        return ofNames.front().value;
    }
    const auto others = std::ranges::count_if(
        table.columns, [](const std::string& name) { return !name.empty() && !usualColumn({name}, ColumnRole::Id); });
    if (choices.size() == 1 && others == 1 && !isCovariate(choices.front()) &&
        !findColumn(names.columns, kFolderColumn)) {
        return choices.front().value;
    }
    choices.insert(choices.end(), ofNames.begin(), ofNames.end());
    if (choices.empty()) {
        throw UsageError("Name the column of groups with --label. {} has: {}.", table.name,
                         shortList(table.columns, 20));
    }
    throw Ambiguity(fmt::format("No column of {} has a usual name for groups.", table.name), "label", choices);
}

}  // namespace cohortex
