#include "engine/import/subjects/table_choice.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/thresholds.h"
#include "engine/io/array_file.h"

#include <QRegularExpression>
#include <algorithm>
#include <set>
#include <utility>

namespace cohortex {
namespace {

struct SideTable {
    std::string file;
    ColumnTable table;    ///< Empty if it cannot be read; should it be chosen, reading it names the cause.
    bool likely = false;  ///< By its name, or by its column of groups.
    bool local = false;   ///< Some of the scans lie below its folder, and others do not.
};

std::vector<SideTable> readSideTables(const std::vector<std::filesystem::path>& files, const Recipe& recipe) {
    std::vector<SideTable> tables;
    for (const auto& file : files) {
        const std::string stem = fileStem(file);
        SideTable side{utf8(file)};
        try {
            std::error_code missing;
            const bool vectors = isArrayFile(file) && std::filesystem::file_size(file, missing) < kMostBytesOfVectors;
            side.table = isTextFile(file) || vectors ? readSubjectTable(file, recipe) : ColumnTable();
            side.likely =
                labelColumnOf(side.table, recipe) && ((side.table.hasHeader && !vectors) || mentions(stem, "design"));
        } catch (const Error& error) {
            side.likely = dynamic_cast<const Ambiguity*>(&error) != nullptr;
        }
        side.likely = (side.likely || mentions(stem, "^participants$|phenotyp|^demographics?$")) &&
                      !mentions(stem, "readme|region|roi|node|atlas|dseg|coord|xyz|vois$");
        if ((isTextFile(file) || !side.table.columns.empty()) && !isScanList(side.table)) {
            tables.insert(stem == "participants" ? tables.begin() : tables.end(), std::move(side));
        }
    }
    return tables;
}

std::vector<SideTable> likelyAmong(std::vector<SideTable> tables) {
    std::erase_if(tables, [](const SideTable& side) { return !side.likely; });
    return tables;
}

/// The columns with few enough values to be groups.
std::vector<Ambiguity::Choice> columnsOfFewValues(const ColumnTable& table) {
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

/// Those that have every person's ID and more, or else those that have them all between them, as one for each group
/// does. `found` is how many people each has.
std::vector<SideTable> tablesOfEverybody(const std::vector<SideTable>& tables, const std::vector<int>& found,
                                         int people) {
    const std::vector<int> whole = indicesWhere(std::ssize(tables), [&](int table) {
        return found[table] >= people && tables[table].table.columns.size() > 1;
    });
    const std::vector<int> parts =
        indicesWhere(std::ssize(tables), [&](int table) { return found[table] > 0 && found[table] < people; });
    const std::vector<int> counts = itemsAt(found, parts);
    return itemsAt(tables, whole.empty() && std::reduce(counts.begin(), counts.end()) == people ? parts : whole);
}

/// That a file has a row for each person, and a column of few values, is too little to take it unasked.
void offerTablesByLength(const std::vector<SideTable>& tables, int people) {
    std::vector<Ambiguity::Choice> choices;
    for (const SideTable& side : tables) {
        if (std::ssize(side.table.rows) == people && !columnsOfFewValues(side.table).empty()) {
            choices.push_back({side.file, fileName(utf8Path(side.file))});
        }
    }
    if (!choices.empty()) {
        throw Ambiguity("Nothing says which group each scan is in, but a file beside them has a row for each person.",
                        "table", choices);
    }
}

/// Sets the subject table, and those without groups, which only add columns to it.
Note takeTables(const std::vector<SideTable>& tables, const char* evidence, Recipe& recipe) {
    using Tables = Decision<const SideTable*>;
    const auto lacksGroups = [&](const SideTable* side) {
        return !labelColumnOf(side->table, recipe) && usualColumn(side->table.columns, ColumnRole::Id);
    };
    const auto ofBids = [&](const SideTable* side) {
        return fileStem(utf8Path(side->file)) == "participants" && !side->local &&
               (!recipe.target.takesLabels() || !lacksGroups(side));
    };
    Tables main("table",
                convertAll(tables,
                           [](const SideTable& side) {
                               return Tables::Option{&side, {side.file, fileName(utf8Path(side.file))}};
                           }),
                {evidence});
    main.keepIf([&](const SideTable* side) { return side == &tables.front() && ofBids(side); }, "BIDS's convention");
    main.keepIf(std::not_fn(lacksGroups), "the others' lack of groups");
    const bool together =
        main.open() && (std::ranges::all_of(main.left(), &SideTable::local) ||
                        listDifferentPeople(convertAll(main.left(), &SideTable::table), recipe.source.idColumn));
    main.keep(together ? std::optional(main.left().front()) : std::nullopt, "the others' listing other people");
    const SideTable* chosen = main.take("Several files could be the subject table.");
    recipe.source.table = utf8Path(chosen->file);
    for (const SideTable& side : tables) {
        if (&side != chosen && !ofBids(chosen)) {
            recipe.source.joinedTables.push_back(utf8Path(side.file));
        }
    }
    return {"The subject table is found beside the scans, " + main.grounds(),
            {.files = {fileName(recipe.source.table)}}};
}

/// How a column matches the scans' names; with nobody, if it can hold no IDs.
IdMatching matchingOfColumn(const ColumnTable& table, int column, bool usual, const Texts& names) {
    static const QRegularExpression idName("id$|^id|subj|participant|file", QRegularExpression::CaseInsensitiveOption);
    // Row numbers and small measurements can match by accident, so bare numbers need a name that says "ID".
    const bool named = usual || QString::fromStdString(table.columns[column]).contains(idName);
    if (!named &&
        std::ranges::any_of(table.rows, [&](const Texts& row) { return parseNumber(row[column]).has_value(); })) {
        return {};
    }
    const Texts ids = table.column(column);
    const auto enough = [&](std::ptrdiff_t people) { return named || people > kLeastFoundShare * std::ssize(names); };
    if (!enough(distinctCount(ids))) {
        return {};
    }
    IdMatching matching = matchIds(names, ids);
    return enough(matching.people) ? std::move(matching) : IdMatching();
}

std::vector<IdMatching> matchingsOfColumns(const ColumnTable& table, const Texts& names) {
    const auto usual = usualColumn(table.columns, ColumnRole::Id);
    std::vector<IdMatching> matchings(table.columns.size());
    parallelFor(std::ssize(matchings),
                [&](int column) { matchings[column] = matchingOfColumn(table, column, column == usual, names); });
    return matchings;
}

}  // namespace

int mostPeopleFound(const ColumnTable& table, const Texts& names) {
    return table.columns.empty() ? 0
                                 : std::ranges::max(convertAll(matchingsOfColumns(table, names), &IdMatching::people));
}

Texts likelyTables(const std::vector<std::filesystem::path>& files) {
    return convertAll(likelyAmong(readSideTables(files, {})), &SideTable::file);
}

// A table in the cohort's folder comes before groups by folder, and they come before a table beside that folder.
Note findTables(const ScanSource& source, const PathFields& fields, int people, const Discovery& discovery,
                Recipe& recipe) {
    const bool labelled = recipe.target.takesLabels();
    if (source.table && (labelColumnOf(*source.table, recipe) || (!labelled && !source.manyFiles))) {
        return {};
    }
    const Texts columns = convertAll(fields, &PathField::column);
    const auto inPaths = [&](const std::string& name) { return !name.empty() && contains(columns, name); };
    const std::string& site = recipe.source.siteColumn;
    const std::string& label = recipe.target.labelColumn;
    const bool needsColumns =
        !recipe.source.idColumn.empty() || !recipe.selection.where.empty() || (!site.empty() && !inPaths(site));
    const bool pathsSuffice = !needsColumns && (inPaths(kFolderColumn) || inPaths("group") || inPaths(label));
    const auto peopleIn = [&](const SideTable& side) {
        return mostPeopleFound(side.table, convertAll(source.entries, &ScanEntry::searchedPath));
    };
    const auto lacksSomebody = [&](const SideTable& side) {
        return side.table.columns.size() < 2 || peopleIn(side) < people;
    };
    const char* evidence = "its name or its column of groups";
    std::vector<std::filesystem::path> files = discovery.sideFiles;
    append(files, source.otherFiles);
    std::vector<SideTable> inside = readSideTables(files, recipe);
    for (SideTable& side : inside) {
        const std::string folder = utf8(utf8Path(side.file).parent_path() / "");
        const auto below = std::ranges::count_if(
            source.entries, [&](const ScanEntry& entry) { return utf8(entry.file).starts_with(folder); });
        side.local = below > 1 && below < std::ssize(source.entries);
    }
    std::vector<SideTable> tables = likelyAmong(inside);
    const std::vector<SideTable> nearby =
        likelyAmong(tables.empty() ? readSideTables(discovery.nearby, recipe) : std::vector<SideTable>());
    if (tables.empty() && nearby.empty() && labelled && (!source.table || source.table->columns.size() < 2) &&
        (!contains(convertAll(fields, &PathField::role), FieldRole::Group) || people < std::ssize(source.entries))) {
        tables = tablesOfEverybody(inside, convertAll(inside, peopleIn), people);
        evidence = "its having every scan's ID";
        if (tables.empty() && !pathsSuffice && !source.table) {
            offerTablesByLength(inside, people);
        }
    } else if (tables.empty() && !pathsSuffice && (needsColumns || labelled)) {
        tables = nearby;
    }
    const auto idle = [&](const SideTable& side) {
        return !side.table.columns.empty() && !labelColumnOf(side.table, recipe) && lacksSomebody(side);
    };
    const bool byPaths =
        pathsSuffice && labelled && (label.empty() || inPaths(label)) && std::ranges::all_of(tables, idle);
    return tables.empty() || byPaths ? Note() : takeTables(tables, evidence, recipe);
}

std::optional<int> onlyIdColumn(const ColumnTable& table, const Texts& names) {
    const auto usual = usualColumn(table.columns, ColumnRole::Id);
    const std::vector<IdMatching> matchings = matchingsOfColumns(table, names);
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
        const std::vector<int> differing = indicesWhere(std::ssize(names), [&](int scan) {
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

std::vector<Ambiguity::Choice> columnsOfNumbersIn(const ColumnTable& table, const Texts& names) {
    std::vector<Ambiguity::Choice> choices;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const Texts ids = table.column(column);
        // An ID may have a row for each of its scans, but a column of a few codes is none.
        const int rows = formFewSets(ids) ? std::ssize(ids) : distinctCount(ids);
        if (const int found = matchIds(names, ids).people;
            !table.columns[column].empty() && 2 * found > std::min<std::ptrdiff_t>(rows, std::ssize(names))) {
            choices.push_back({table.columns[column], fmt::format("{} of its numbers are in the scans' names", found)});
        }
    }
    return choices;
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
    if (contains(likely, kTableColumn) &&
        areGroupNames(distinctValues(table.column(requireColumn(table.columns, kTableColumn))))) {
        return kTableColumn;
    }
    if (choices.empty()) {
        throw UsageError("Name the column of groups with --label. {} has: {}.", table.name,
                         shortList(table.columns, 20));
    }
    throw Ambiguity(fmt::format("No column of {} has a usual name for groups.", table.name), "label", choices);
}

}  // namespace cohortex
