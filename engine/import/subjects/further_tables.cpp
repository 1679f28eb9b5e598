#include "engine/import/subjects/further_tables.h"

#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/subjects/visit_rows.h"
#include "engine/import/subjects/wide_tables.h"
#include "engine/import/subjects/workbook_tables.h"
#include "engine/io/files.h"

namespace cohortex {
namespace {

/// A bare list of values holds no groups here, and is named after its file.
ColumnTable readFurtherTable(const std::filesystem::path& file, const Recipe& recipe) {
    ColumnTable table =
        readSubjectTable(file, {.source = {.sheet = recipe.source.sheet, .idColumn = recipe.source.idColumn}});
    if (!table.hasHeader && table.columns == Texts{"1", "group"}) {
        table.columns = {fileStem(file)};
        table.hasHeader = true;
    }
    return table;
}

int idColumnToJoinBy(const ColumnTable& table, const Recipe& recipe) {
    return recipe.source.idColumn.empty() ? usualColumn(table.columns, ColumnRole::Id).value_or(0)
                                          : requireColumn(table.columns, recipe.source.idColumn);
}

Note unreadTable(const Error& error) {
    const std::string cause = error.what();
    return {"A further table is not read", {.cells = {cause.substr(0, cause.size() - 1)}}, NoteKind::Warning};
}

/// A table that nobody has named must not take over the groups, nor bring a covariate that many people lack. Such a
/// column gets the table's name before its own, unless an option names it.
void withholdRoles(ColumnTable& other, const ColumnTable& table, const Texts& ids, const Recipe& recipe) {
    using enum ColumnRole;
    const Texts listed = other.column(idColumnOf(other, recipe.source.idColumn).value_or(0));
    const bool partial = 5 * matchIds(distinctValues(ids), listed).people < 4 * distinctCount(ids);
    const Source& source = recipe.source;
    const Texts named = {recipe.target.labelColumn, source.siteColumn,   source.ageColumn,
                         source.sexColumn,          source.motionColumn, source.familyColumn};
    for (const ColumnRole role : {Label, Site, Age, Sex, Motion, Family}) {
        for (const int column : usualColumns(other.columns, role)) {
            std::string& name = other.columns[column];
            if ((partial || (role == Label && usualColumn(table.columns, Label))) && !findColumn(named, name) &&
                !findColumn(table.columns, name)) {
                name = fmt::format("{} in {}", name, fileStem(utf8Path(other.name)));
            }
        }
    }
}

/// Throws Error if the table has a row for each of some occasions, and they are not the scans' visits.
void requireVisitsOfScans(const ColumnTable& other, const Texts& paths, const Recipe& recipe) {
    const std::vector<int> columns =
        columnsOfOccasions(other, other.column(idColumnOf(other, recipe.source.idColumn).value_or(0)));
    if (columns.empty()) {
        return;
    }
    Texts visits =
        distinctValues(convertAll(paths, [](const auto& path) { return visitKey(levelsInPath(path).visit.name); }));
    std::erase(visits, "");
    Texts words;
    for (std::string path : paths) {
        std::ranges::replace_if(path, std::not_fn(isWordLetter), '/');
        append(words, splitText(path, '/'));
    }
    words = convertAll(distinctValues(words), visitKey);
    // Where no path says which word is the visit, any word may be.
    const auto fits = [&](int column) {
        const Texts own = convertAll(distinctValues(other.column(column)), visitKey);
        const auto isOwn = [&](const std::string& key) { return !key.empty() && contains(own, key); };
        return visits.empty() ? std::ranges::any_of(words, isOwn) : std::ranges::all_of(visits, isOwn);
    };
    if (std::ranges::none_of(columns, fits)) {
        throw Error("{} has a row for each '{}', and those are not the scans' visits.", other.name,
                    other.columns[columns.front()]);
    }
}

/// Joins a table that nobody has named, and so only says why if that cannot be done.
void joinIfPossible(Pairing& pairing, const std::function<ColumnTable()>& read, const Note& done,
                    const Recipe& recipe) {
    try {
        ColumnTable other = read();
        ColumnTable joined = pairing.table;
        const int id = idColumnToJoinBy(joined, recipe);
        withholdRoles(other, joined, joined.column(id), recipe);
        addRowsOfVisits(joined, id, other, recipe.source.idColumn);
        joinTable(joined, joined.column(id), other, recipe.source.idColumn);
        if (joined.columns != pairing.table.columns) {
            pairing.table = std::move(joined);
            pairing.notes.push_back(done);
        }
    } catch (const Error& error) {
        pairing.notes.push_back(unreadTable(error));
    }
}

/// Demographics often have one sheet, and the diagnosis another.
void joinOtherSheets(Pairing& pairing, const Texts& paths, const Recipe& recipe) {
    const std::vector<ColumnTable> sheets = sheetsOfPeople(recipe.source.table, recipe);
    if (sheets.size() > 1 && findColumn(pairing.table.columns, kTableColumn)) {
        pairing.notes.push_back(
            {fmt::format("Several sheets are read as one, and the column '{}' says which each row is from",
                         kTableColumn),
             {.cells = convertAll(sheets, &ColumnTable::name)}});
        return;
    }
    for (const ColumnTable& sheet : sheets) {
        if (sheet.columns != pairing.table.columns && !labelColumnOf(sheet, recipe) &&
            !namesScansSetAside(sheet.name)) {
            joinIfPossible(
                pairing,
                [&] {
                    // Sheets that are named after visits are surely meant, so the import asks which is which.
                    if (sheet.name != kSheetsOfVisits) {
                        requireVisitsOfScans(sheet, paths, recipe);
                    }
                    return cleanedTable(sheet, recipe);
                },
                {"A further sheet is joined by ID", {.cells = {sheet.name}}}, recipe);
        }
    }
}

/// "ses-pre" is the visit "pre", as in the scans' names.
ColumnTable withBareSessions(ColumnTable table) {
    const std::optional<int> session = findColumn(table.columns, "session_id");
    for (Texts& row : table.rows) {
        if (session && row[*session].starts_with("ses-")) {
            row[*session].erase(0, 4);
        }
    }
    return table;
}

/// BIDS keeps what changes between a person's visits in a table in their own folder.
void joinSessionTables(Pairing& pairing, const Recipe& recipe) {
    const auto id = findColumn(pairing.table.columns, "participant_id");
    ColumnTable sessions;
    for (const std::string& person : id ? distinctValues(pairing.table.column(*id)) : Texts()) {
        const auto file = bidsSessionsOf(recipe.source.table, person);
        if (!file) {
            continue;
        }
        try {
            ColumnTable own = readColumnTable(DelimitedText(*file, readFile(*file)), "session_id");
            addTableColumn(own, "participant_id", Texts(own.rows.size(), person));
            appendRows(sessions, own);
            sessions.name = utf8(*file);
            pairing.inputs.push_back({utf8(*file), fileSha256(*file)});
        } catch (const Error& error) {
            pairing.notes.push_back(unreadTable(error));
        }
    }
    if (sessions.rows.empty()) {
        return;
    }
    sessions = withBareSessions(cleanedTable(std::move(sessions), recipe));
    // A value for each session says more than one for each person, which then only fills the gaps.
    const Texts own = pairing.table.columns;
    const std::vector<int> twice = indicesWhere(std::ssize(own), [&](int column) {
        return column != id && findColumn(sessions.columns, own[column]) && !usualColumn(own, ColumnRole::Session);
    });
    std::ranges::for_each(twice, [&](int column) { pairing.table.columns[column].insert(0, "participants_"); });
    joinIfPossible(pairing, [&] { return sessions; }, {"Each person's table of sessions is joined"}, recipe);
    for (const int column : twice) {
        const std::optional<int> joined = findColumn(pairing.table.columns, own[column]);
        if (!joined) {
            pairing.table.columns[column] = own[column];
            continue;
        }
        for (Texts& row : pairing.table.rows) {
            row[*joined] = row[*joined].empty() ? row[column] : row[*joined];
        }
    }
}

}  // namespace

Pairing openTables(const Texts& paths, const Recipe& recipe) {
    const auto& main = recipe.source.table;
    Pairing pairing{.inputs = {{utf8(main), fileSha256(main)}}};
    std::vector<ColumnTable> parts = {readSubjectTable(main, recipe)};
    std::vector<std::filesystem::path> files = {main};
    std::vector<std::filesystem::path> further;
    for (const auto& file : recipe.source.joinedTables) {
        ColumnTable other = readFurtherTable(file, recipe);
        // Sites that each keep a table of one name in their own folder may also number their people anew.
        if (haveLikeColumns(parts.front(), other) &&
            (file.filename() == main.filename() ||
             listDifferentPeople({parts.front(), other}, recipe.source.idColumn))) {
            parts.push_back(std::move(other));
            files.push_back(file);
            pairing.inputs.push_back({utf8(file), fileSha256(file)});
        } else {
            further.push_back(file);
        }
    }
    const bool namesakes = files.back().filename() == main.filename();
    pairing.table = stackedTables(parts, convertAll(files, [&](const auto& file) {
                                      return namesakes ? fileName(file.parent_path()) : fileStem(file);
                                  }));
    if (parts.size() > 1) {
        pairing.notes.push_back(
            {fmt::format("Several tables are read as one, and the column '{}' says which each row is from",
                         kTableColumn),
             {.files = convertAll(files, fileName)}});
    }
    if (parts.size() == 1) {
        if (recipe.source.sheet.empty()) {
            joinOtherSheets(pairing, paths, recipe);
        }
        joinSessionTables(pairing, recipe);
        for (const auto& file : bidsPhenotypesOf(main)) {
            if (!contains(recipe.source.joinedTables, file)) {
                joinIfPossible(
                    pairing,
                    [&] {
                        ColumnTable other = withBareSessions(readFurtherTable(file, recipe));
                        requireVisitsOfScans(other, paths, recipe);
                        return other;
                    },
                    {"A further table is joined by ID", {.files = {fileName(file)}}}, recipe);
                pairing.inputs.push_back({utf8(file), fileSha256(file)});
            }
        }
    }
    for (const auto& file : further) {
        const int id = idColumnToJoinBy(pairing.table, recipe);
        addRowsOfVisits(pairing.table, id, readFurtherTable(file, recipe), recipe.source.idColumn);
        joinFurtherTable(pairing, pairing.table.column(id), file, recipe);
    }
    // With a scan list, or an ID of its own that is named, the table is taken as it is.
    const std::string& id = recipe.source.idColumn;
    if (recipe.source.scanList.empty() && (id.empty() || !findColumn(pairing.table.columns, id)) &&
        unfoldScanColumns(pairing.table, paths)) {
        pairing.notes.push_back(
            {"The table names each visit's scan in a column of its own, and is read with a row for each"});
    }
    return pairing;
}

void joinFurtherTable(Pairing& pairing, const Texts& ids, const std::filesystem::path& file, const Recipe& recipe) {
    const ColumnTable other = readFurtherTable(file, recipe);
    const bool bare = other.columns.size() == 1 && !idColumnOf(other, recipe.source.idColumn);
    if (bare) {
        joinList(pairing.table, other, recipe.source.idColumn);
    } else {
        joinTable(pairing.table, ids, other, recipe.source.idColumn);
    }
    pairing.inputs.push_back({utf8(file), fileSha256(file)});
    pairing.notes.push_back(
        {bare ? "A list without IDs is joined in the order of the table's rows" : "A further table is joined by ID",
         {.files = {fileName(file)}}});
}

}  // namespace cohortex
