#include "engine/import/subjects/workbook_tables.h"

#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/core/ambiguity.h"
#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"

namespace cohortex {
namespace {

std::vector<Sheet> sheetsOf(const std::filesystem::path& file) {
    return fileEnding(file) == ".xlsx" ? readSpreadsheet(file) : std::vector<Sheet>();
}

/// The sheet that was asked for, or the only one with a column of groups; null if none has one.
const Sheet* subjectSheet(const std::vector<Sheet>& sheets, const std::filesystem::path& file, const Recipe& recipe) {
    std::vector<const Sheet*> likely;
    for (const Sheet& sheet : sheets) {
        if (sheet.name == recipe.source.sheet) {
            return &sheet;
        }
        const DelimitedText text(file, sheet);
        const ColumnTable header{{}, text.cells(text.rows()[findHeaderRow(text, recipe.target.labelColumn)])};
        if (labelColumnOf(header, recipe) && (likely.empty() || likely.front()->rows != sheet.rows)) {
            likely.push_back(&sheet);
        }
    }
    if (!recipe.source.sheet.empty() && file == recipe.source.table) {
        throw UsageError("{} has no sheet '{}'. Its sheets are {}.", utf8(file), recipe.source.sheet,
                         shortList(convertAll(sheets, &Sheet::name)));
    }
    if (likely.size() > 1) {
        throw Ambiguity(fmt::format("{} has several sheets that could be the subject table.", utf8(file)), "sheet",
                        convertAll(likely, [](const Sheet* sheet) {
                            return Ambiguity::Choice{sheet->name, fmt::format("{} rows", sheet->rows.size())};
                        }));
    }
    return likely.empty() ? nullptr : likely.front();
}

bool isOfOneVisit(const ColumnTable& sheet) {
    const auto session = usualColumn(sheet.columns, ColumnRole::Session);
    return session ? distinctCount(sheet.column(*session)) == 1
                   : mentions(nameKey(sheet.name), "^(pre|post|before|after|baseline|bl|followup|fu|(re)?test|final)("
                                                   "treatment|test|op|scan|visit)?\\d*$") ||
                         timeOfVisit(sheet.name) || cellNumber(visitKey(sheet.name));
}

/// Puts the sheets that each hold one visit of the same people into one, which comes last. True if there are such.
bool stackSheetsOfVisits(std::vector<ColumnTable>& sheets, const Recipe& recipe) {
    std::vector<ColumnTable> visits;
    std::ranges::copy_if(sheets, std::back_inserter(visits), isOfOneVisit);
    if (visits.size() < 2 || !haveLikeColumns(visits.front(), visits.back()) ||
        listDifferentPeople(visits, recipe.source.idColumn)) {
        return false;
    }
    ColumnTable all{.name = kSheetsOfVisits};
    for (ColumnTable& sheet : visits) {
        if (!usualColumn(sheet.columns, ColumnRole::Session)) {
            addTableColumn(sheet, "visit", Texts(sheet.rows.size(), sheet.name));
        }
        appendRows(all, sheet);
    }
    std::erase_if(sheets, isOfOneVisit);
    sheets.push_back(std::move(all));
    return true;
}

std::vector<ColumnTable> tablesWithIds(const std::vector<Sheet>& sheets, const std::filesystem::path& file,
                                       const Recipe& recipe) {
    std::vector<ColumnTable> tables;
    for (const Sheet& sheet : sheets) {
        const DelimitedText text(file, sheet);
        const int header = findHeaderRow(text, recipe.source.idColumn);
        if (header + 1 < std::ssize(text.rows()) &&
            idColumnOf({.columns = text.cells(text.rows()[header])}, recipe.source.idColumn)) {
            tables.emplace_back(readColumnTable(text, recipe.source.idColumn)).name = sheet.name;
        }
    }
    return tables;
}

}  // namespace

std::optional<ColumnTable> tableOfWorkbook(const std::filesystem::path& file, const std::string& keyword,
                                           const Recipe& recipe) {
    const std::vector<Sheet> sheets = sheetsOf(file);
    if (sheets.size() > 1 && recipe.source.sheet.empty()) {
        std::vector<ColumnTable> tables = tablesWithIds(sheets, file, recipe);
        if (stackSheetsOfVisits(tables, recipe) && (labelColumnOf(tables.back(), recipe) || tables.size() == 1)) {
            tables.back().name = utf8(file);
            return tables.back();
        }
        if (tables.size() > 1 && haveLikeColumns(tables.front(), tables.back()) &&
            listDifferentPeople(tables, recipe.source.idColumn)) {
            ColumnTable all = stackedTables(tables, convertAll(tables, &ColumnTable::name));
            all.name = utf8(file);
            return all;
        }
    }
    const Sheet* sheet = sheets.empty() ? nullptr : subjectSheet(sheets, file, recipe);
    return sheet ? std::optional(readColumnTable(DelimitedText(file, *sheet), keyword)) : std::nullopt;
}

std::vector<ColumnTable> sheetsOfPeople(const std::filesystem::path& file, const Recipe& recipe) {
    const std::vector<Sheet> sheets = sheetsOf(file);
    std::vector<ColumnTable> tables =
        sheets.size() > 1 ? tablesWithIds(sheets, file, recipe) : std::vector<ColumnTable>();
    stackSheetsOfVisits(tables, recipe);
    return tables;
}

}  // namespace cohortex
