#include "engine/import/subjects/subject_table.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/path_fields.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/array_tables.h"
#include "engine/import/scans/stack_layers.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/subjects/workbook_tables.h"
#include "engine/io/files.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// For each row, the number of the first column of 0 and 1 that holds its 1, or blank. Empty if a row has two.
Texts indicatedSets(const ColumnTable& table) {
    Texts sets(table.rows.size());
    for (int column = 0; column < std::ssize(table.columns) && contains(sets, ""); ++column) {
        const std::vector<std::string> cells = table.column(column);
        const auto ones = std::ranges::count(cells, "1", valueKey);
        if (ones < std::ssize(cells) && ones + std::ranges::count(cells, "0", valueKey) == std::ssize(cells)) {
            for (std::size_t row = 0; row < cells.size(); ++row) {
                if (valueKey(cells[row]) == "1" && !std::exchange(sets[row], std::to_string(column + 1)).empty()) {
                    return {};
                }
            }
        }
    }
    return sets;
}

/// Columns of 0 and 1 stand for groups. In a paired design they stand for people, each of whom has one row for each
/// value of another column.
void addDesignGroups(ColumnTable& table) {
    Texts sets = table.columns.size() == 1 ? table.column(0) : indicatedSets(table);
    if (table.columns.size() > 1 && contains(sets, "")) {
        // Beside an intercept, the rows with no 1 are the group that the others are compared with. Two columns may
        // also exclude each other by chance, so this one has no usual name, and is only offered.
        if (distinctCount(sets) > 2 && distinctCount(table.column(0)) == 1) {
            std::ranges::replace(sets, std::string(), std::string("1"));
            addTableColumn(table, "indicated", sets);
        }
        return;
    }
    if (sets.empty() || (table.columns.size() == 1 && sets.size() > 2 && distinctCount(sets) == std::ssize(sets) &&
                         !cellNumber(sets.front()))) {
        return;
    }
    const int count = distinctCount(sets);
    for (int column = 0; column < std::ssize(table.columns) && count > 2; ++column) {
        const Texts cells = table.column(column);
        const Texts pairs = convertAll(indicesBelow(std::ssize(cells)),
                                       [&](int row) { return fmt::format("{}/{}", sets[row], cells[row]); });
        if (distinctCount(pairs) == std::ssize(cells) && distinctCount(cells) * count == std::ssize(cells)) {
            addTableColumn(table, "person", sets);
            addTableColumn(table, "group", convertAll(cells, valueKey));
            return;
        }
    }
    addTableColumn(table, "group", sets);
}

/// REDCap gives each entry of a repeating form a row. Those of forms that few people have, such as adverse events,
/// are no visits, unless they are of the scans.
void dropRareForms(ColumnTable& table) {
    const auto form = findColumn(table.columns, "redcap_repeat_instrument");
    if (!form) {
        return;
    }
    std::map<std::string, std::set<std::string>> records;
    std::ranges::for_each(table.rows, [&](const Texts& row) { records[row[*form]].insert(row.front()); });
    const std::vector<int> kept = indicesWhere(std::ssize(table.rows), [&](int row) {
        const std::string& own = table.rows[row][*form];
        return 2 * records[own].size() > records[""].size() || mentions(own, "mri|scan|imag|eeg|meg");
    });
    table.rows = itemsAt(table.rows, kept);
    table.lines = itemsAt(table.lines, kept);
}

/// A bare list in a file such as "ages.txt" is that covariate, and no groups.
void nameListOfCovariate(ColumnTable& table) {
    const std::string name = lowered(table.hasHeader ? table.columns.front() : fileStem(utf8Path(table.name)));
    const std::string singular = name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0));
    for (const ColumnRole role : {ColumnRole::Age, ColumnRole::Sex, ColumnRole::Site, ColumnRole::Motion}) {
        if (usualColumn({singular}, role) && !usualColumn(table.columns, role)) {
            table.columns = {singular};
            table.hasHeader = true;
        }
    }
}

/// True if the first row is one like "sub-01, patient": it begins with a number or a numbered ID, and each of its cells
/// recurs in its column, but for its digits.
bool beginsWithRecord(const DelimitedText& text) {
    static const QRegularExpression number(R"(-?\d+([.,]\d+)?)");
    const auto shapes = [&](const DelimitedText::Row& row) {
        return convertAll(text.cells(row),
                          [](const std::string& cell) { return QString::fromStdString(cell).replace(number, "0"); });
    };
    const std::vector<QString> first = shapes(text.rows().front());
    if (first.empty() || !first.front().contains('0')) {
        return false;
    }
    const auto rows = convertAll(text.rows(), shapes);
    return std::ranges::all_of(indicesBelow(std::ssize(first)), [&](int column) {
        return std::ranges::count_if(rows, [&](const auto& row) {
                   return row.size() == first.size() && row[column] == first[column];
               }) > 1;
    });
}

/// A bare list has a label on each line, perhaps of several words. Its first line recurs, which a header does not.
ColumnTable tableOfText(const DelimitedText& text, const std::string& keyword) {
    const auto line = [](const DelimitedText::Row& row) { return std::string(trimmed(row.text)); };
    const Texts lines = convertAll(text.rows(), line);
    const bool headed = std::ranges::count(lines, lines.front()) < 2;
    if (text.separator() != ' ' || std::set(lines.begin() + 1, lines.end()).size() > lines.size() / 2 ||
        cellNumber(splitText(lines.back(), ' ').front()) || (headed && text.cells(text.rows().front()).size() > 1)) {
        // A column's number as the keyword says that there is no header.
        return readColumnTable(text, beginsWithRecord(text) ? "1" : keyword);
    }
    ColumnTable table{.name = text.name(), .columns = {headed ? lines.front() : "1"}, .hasHeader = headed};
    for (std::size_t row = headed ? 1 : 0; row < lines.size(); ++row) {
        table.rows.push_back({lines[row]});
        table.lines.push_back(text.rows()[row].line);
    }
    return table;
}

/// The vectors of a NumPy or MATLAB file that are as long as its longest.
ColumnTable tableOfVectors(const std::filesystem::path& file) {
    const std::vector<NamedArray> arrays = readArrays(file);
    std::size_t rows = 0;
    for (const NamedArray& array : arrays) {
        rows = std::max(rows, axesOf(array).size() < 2 ? array.texts.size() + array.values.size() : 0);
    }
    requireSubjectLimit(rows, utf8(file));
    const std::optional<ColumnTable> table = rows > 1 ? tableOfArrays(arrays, file, rows) : std::nullopt;
    if (!table) {
        throw Error("{} holds no vector with a value for each subject, so it is no subject table.", utf8(file));
    }
    return *table;
}

}  // namespace

ColumnTable cleanedTable(ColumnTable table, const Recipe& recipe) {
    const int id = findColumn(table.columns, recipe.source.idColumn).value_or(-1);
    parallelFor(std::ssize(table.columns), [&](int column) {
        for (Texts& row : table.rows) {
            std::string& cell = row[column];
            // SPSS exports an empty cell as "#NULL!".
            if (isMissingValue(cell) || cell == "#NULL!") {
                cell.clear();
            } else if (column != id && cell.find(',') != std::string::npos && cellNumber(cell)) {
                std::ranges::replace(cell, ',', '.');
            }
        }
        const Texts cells = column == id ? Texts() : isoDates(table.column(column));
        for (std::size_t row = 0; row < cells.size(); ++row) {
            table.rows[row][column] = cells[row];
        }
    });
    dropRareForms(table);
    if (table.columns.size() == 1) {
        nameListOfCovariate(table);
    }
    if (!table.hasHeader) {
        addDesignGroups(table);
    }
    return table;
}

ColumnTable readSubjectTable(const std::filesystem::path& file, const Recipe& recipe) {
    const std::string& keyword = recipe.target.labelColumn.empty() ? recipe.source.idColumn : recipe.target.labelColumn;
    if (isArrayFile(file)) {
        const std::optional<std::string> design = fslDesignRows(file);
        return cleanedTable(design ? readColumnTable(DelimitedText(file, *design)) : tableOfVectors(file), recipe);
    }
    std::optional<ColumnTable> ofSheets = tableOfWorkbook(file, keyword, recipe);
    return cleanedTable(
        ofSheets ? std::move(*ofSheets) : tableOfText(DelimitedText(file, readFile(file), keyword), keyword), recipe);
}

std::vector<std::string> designCovariates(const ColumnTable& table, const Recipe& recipe) {
    Texts covariates;
    for (int column = 0; column < std::ssize(table.columns) && !table.hasHeader; ++column) {
        const Texts cells = table.column(column);
        const auto explains = [&](const std::string& name) {
            const auto other = name.empty() ? std::nullopt : findColumn(table.columns, name);
            return other && followsFrom(cells, table.column(*other));
        };
        if (table.columns[column] != recipe.source.idColumn && parseNumber(table.columns[column]) &&
            parseNumber(std::ranges::max(cells)) && distinctCount(cells) > 1 &&
            std::ranges::none_of(Texts{recipe.target.labelColumn, "person"}, explains)) {
            covariates.push_back(table.columns[column]);
        }
    }
    return covariates;
}

bool isScanList(const ColumnTable& table) {
    return contains(table.columns, "file") && contains(table.columns, "person");
}

std::optional<int> labelColumnOf(const ColumnTable& table, const Recipe& recipe) {
    return recipe.target.labelColumn.empty() ? usualColumn(table.columns, ColumnRole::Label)
                                             : findColumn(table.columns, recipe.target.labelColumn);
}

}  // namespace cohortex
