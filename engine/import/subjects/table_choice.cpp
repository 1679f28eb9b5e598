#include "engine/import/subjects/table_choice.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/subject_table.h"

#include <QRegularExpression>
#include <algorithm>
#include <set>
#include <utility>

namespace cohortex {
namespace {

/// As where each site or group has a table of its own.
bool listDifferentPeople(const Texts& tables, const Recipe& recipe) {
    Texts ids;
    try {
        for (const std::string& file : tables) {
            const ColumnTable table = readSubjectTable(utf8Path(file), recipe);
            const auto id = usualColumn(table.columns, ColumnRole::Id);
            if (!id) {
                return false;
            }
            append(ids, distinctValues(convertAll(
                            table.column(*id), [](const std::string& name) { return PersonId{name}.namesakeKey(); })));
        }
    } catch (const Error&) {
        return false;  // If it is chosen, reading it names the cause.
    }
    return distinctValues(ids).size() == ids.size();
}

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
    if (withGroups == 1 || listDifferentPeople(tables, recipe)) {
        return tables;
    }
    tables.resize(withGroups == 0 ? tables.size() : withGroups);
    throw Ambiguity("Several files could be the subject table.", "table", convertAll(tables, [](const auto& table) {
                        return Ambiguity::Choice{table, fileName(utf8Path(table))};
                    }));
}

/// How a column matches the scans' names; with nobody, if it can hold no IDs.
IdMatching matchingOfColumn(const ColumnTable& table, int column, bool usual, const std::vector<ScanEntry>& entries) {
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
    IdMatching matching = matchIds(entries, ids);
    return enough(matching.people) ? std::move(matching) : IdMatching();
}

std::vector<IdMatching> matchingsOfColumns(const ColumnTable& table, const std::vector<ScanEntry>& entries) {
    const auto usual = usualColumn(table.columns, ColumnRole::Id);
    std::vector<IdMatching> matchings(table.columns.size());
    parallelFor(std::ssize(matchings),
                [&](int column) { matchings[column] = matchingOfColumn(table, column, column == usual, entries); });
    return matchings;
}

bool hasRowForEveryone(const ColumnTable& table, const ScanSource& source, std::size_t people) {
    return std::ranges::any_of(matchingsOfColumns(table, source.entries), [&](const IdMatching& matching) {
        return std::cmp_greater_equal(matching.people, people);
    });
}

/// Tables whose names and columns are all unusual, but whose IDs are the scans'.
Texts tablesOfEveryone(const ScanSource& source, std::size_t people, const Discovery& discovery) {
    Texts tables;
    for (const auto& file : discovery.sideFiles) {
        try {
            const ColumnTable table = isTextFile(file) ? readSubjectTable(file, {}) : ColumnTable();
            if (table.columns.size() > 1 && !isScanList(table) && hasRowForEveryone(table, source, people)) {
                tables.push_back(utf8(file));
            }
        } catch (const Error&) {
            continue;  // Nobody asked for it, and it is no table.
        }
    }
    return tables;
}

/// A table in the cohort's folder comes before groups by folder, and they come before a table beside that folder.
Texts foundTables(const ScanSource& source, const PathFields& fields, std::size_t people, const Discovery& discovery,
                  const Recipe& recipe) {
    const bool labelled = recipe.target.takesLabels();
    if (source.table && (labelColumnOf(*source.table, recipe) || (!labelled && !source.manyFiles))) {
        return {};
    }
    const bool evidentGroups = contains(convertAll(fields, &PathField::role), FieldRole::Group);
    Texts inside = tablesToRead(likelyTables(discovery.sideFiles, recipe), recipe);
    if (inside.empty() && labelled && !source.table && !evidentGroups &&
        likelyTables(discovery.nearby, recipe).empty()) {
        inside = tablesToRead(tablesOfEveryone(source, people, discovery), recipe);
    }
    const Texts columns = convertAll(fields, &PathField::column);
    const auto inPaths = [&](const std::string& name) { return !name.empty() && contains(columns, name); };
    const std::string& site = recipe.source.siteColumn;
    const std::string& label = recipe.target.labelColumn;
    const bool needsColumns =
        !recipe.source.idColumn.empty() || !recipe.selection.where.empty() || (!site.empty() && !inPaths(site));
    const bool pathsSuffice = !needsColumns && (inPaths(kFolderColumn) || inPaths("group") || inPaths(label));
    if (inside.empty()) {
        return pathsSuffice || (!needsColumns && !labelled)
                   ? inside
                   : tablesToRead(likelyTables(discovery.nearby, recipe), recipe);
    }
    if (pathsSuffice && labelled && (label.empty() || inPaths(label))) {
        const ColumnTable table = readSubjectTable(utf8Path(inside.front()), recipe);
        inside.resize(labelColumnOf(table, recipe) || hasRowForEveryone(table, source, people) ? inside.size() : 0);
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

void findTables(const ScanSource& source, const PathFields& fields, std::size_t people, const Discovery& discovery,
                Recipe& recipe) {
    for (const std::string& table : foundTables(source, fields, people, discovery, recipe)) {
        recipeOption("table").set(recipe, table);
    }
}

std::optional<int> onlyIdColumn(const ColumnTable& table, const std::vector<ScanEntry>& entries) {
    const auto usual = usualColumn(table.columns, ColumnRole::Id);
    const std::vector<IdMatching> matchings = matchingsOfColumns(table, entries);
    const std::vector<int> columns =
        indicesWhere(std::ssize(matchings), [&](int column) { return matchings[column].people > 0; });
    if (columns.empty()) {
        return usual;
    }
    const int best = std::ranges::max(columns, {}, [&](int column) {
        return std::tuple(matchings[column].people, matchings[column].exactLetters, column == usual);
    });
    std::vector<Ambiguity::Choice> choices;
    for (const int column : columns) {
        const IdMatching& own = matchings[column];
        // A column of people agrees with one of scans, though it finds only the first of a person's rows.
        const std::vector<int> differing = indicesWhere(std::ssize(entries), [&](int scan) {
            const int row = matchings[best].rows[scan];
            return own.rows[scan] >= 0 && (row < 0 || table.rows[row][column] != table.rows[own.rows[scan]][column]);
        });
        if (column == best ||
            2 * std::min<std::ptrdiff_t>(std::ssize(differing), own.people) > matchings[best].people) {
            choices.push_back({table.columns[column], fmt::format("{} IDs, such as '{}'", own.people,
                                                                  table.rows[std::ranges::max(own.rows)][column])});
        }
    }
    if (choices.size() > 1) {
        throw Ambiguity(fmt::format("Several columns of {} match the scans' names, each in another way.", table.name),
                        "id", choices);
    }
    return best;
}

std::string inferredLabelColumn(const ColumnTable& table) {
    const std::vector<Ambiguity::Choice> choices = columnsOfFewValues(table);
    Texts likely = convertAll(choices, &Ambiguity::Choice::value);
    std::erase_if(likely, [](const std::string& name) {
        return usualColumn({name}, ColumnRole::Sex) || usualColumn({name}, ColumnRole::Site) ||
               usualColumn({name}, ColumnRole::Session);
    });
    const auto others = std::ranges::count_if(table.columns, [](const std::string& name) {
        return !name.empty() && !usualColumn({name}, ColumnRole::Id) && !usualColumn({name}, ColumnRole::Person);
    });
    if (likely.size() == 1 && (others == 1 || likely.front() == kFolderColumn)) {
        return likely.front();
    }
    if (choices.empty()) {
        throw UsageError("Name the column of groups with --label. {} has: {}.", table.name,
                         shortList(table.columns, 20));
    }
    throw Ambiguity(fmt::format("No column of {} has a usual name for groups.", table.name), "label", choices);
}

}  // namespace cohortex
