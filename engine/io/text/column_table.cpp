#include "engine/io/text/column_table.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr int kMostTitleRows = 30;

int filledCells(const std::vector<std::string>& cells) {
    return std::ssize(cells) - std::ranges::count(cells, std::string());
}

/// Adds the columns that have values but no name: R's row names at the left, or any at the right.
void addUnnamedColumns(ColumnTable& table, std::size_t headerWidth, const std::vector<std::vector<std::string>>& rows) {
    const auto usesLast = [](const auto& cells) { return !cells.empty() && !cells.back().empty(); };
    const auto isOneWider = [&](const auto& cells) { return cells.size() == headerWidth + 1; };
    if (headerWidth > 1 && std::ranges::all_of(rows, isOneWider) && std::ranges::any_of(rows, usesLast) &&
        std::ranges::none_of(rows, [](const auto& cells) { return isMissingValue(cells.front()); })) {
        table.columns.emplace(table.columns.begin());
    }
    const auto isUnusedLast = [&](const auto& cells) {
        return cells.size() < table.columns.size() || cells[table.columns.size() - 1].empty();
    };
    while (!table.columns.empty() && table.columns.back().empty() && std::ranges::all_of(rows, isUnusedLast)) {
        table.columns.pop_back();
    }
}

}  // namespace

std::vector<std::string> ColumnTable::column(int index) const {
    std::vector<std::string> cells;
    cells.reserve(rows.size());
    for (const auto& row : rows) {
        cells.push_back(row[index]);
    }
    return cells;
}

int findHeaderRow(const DelimitedText& text, const std::string& keyword) {
    std::vector<int> filled;
    for (int row = 0; row < std::min<int>(kMostTitleRows, text.rows().size()); ++row) {
        const std::vector<std::string> cells = text.cells(text.rows()[row]);
        const bool comment = text.rows()[row].comment;
        const bool isWide = !comment || cells.size() == text.cells(text.rows().back()).size();
        if (!keyword.empty() && !parseNumber(keyword) && isWide && findColumn(cells, keyword) &&
            (filledCells(cells) > 1 || text.separator() == ' ')) {
            return row;
        }
        filled.push_back(comment ? 0 : filledCells(cells));
    }
    const int fullest = std::ranges::max(filled);
    const int enough = fullest - (fullest > 2 ? std::max(1, fullest / 4) : 0);
    const auto first = std::ranges::find_if(filled, [&](int count) { return count >= enough; });
    // A row of headings over groups of columns has gaps that the names below it fill.
    const bool overNames =
        first + 1 != filled.end() && first[1] > first[0] &&
        std::ranges::none_of(text.cells(text.rows()[first + 1 - filled.begin()]),
                             [](const std::string& cell) { return parseNumber(cell).has_value(); }) &&
        !text.cells(text.rows()[first - filled.begin()]).front().empty();
    return first - filled.begin() + (overNames ? 1 : 0);
}

bool fitToHeader(std::vector<std::string>& cells, std::size_t width, const DelimitedText& text, int line) {
    if (width == 1 && text.separator() == ' ') {
        cells = {fmt::format("{}", fmt::join(cells, " "))};
    }
    while (cells.size() > width && cells.back().empty()) {
        cells.pop_back();
    }
    if (filledCells(cells) == 0 || (cells.size() == 1 && width > 2)) {
        return false;
    }
    if (cells.size() != width) {
        throw Error("{}, line {}, column {}: the row has {} cells where the header has {}. The file is ragged or cut "
                    "off, or a value holds the separator without quotation marks.",
                    text.name(), line, std::min(cells.size(), width) + 1, cells.size(), width);
    }
    return true;
}

ColumnTable readColumnTable(const DelimitedText& text, const std::string& keyword) {
    const int headerRow = findHeaderRow(text, keyword);
    ColumnTable table{text.name(), text.cells(text.rows()[headerRow])};
    const std::size_t headerWidth = table.columns.size();
    table.hasHeader =
        !std::ranges::all_of(table.columns, [](const auto& cell) { return cellNumber(cell).has_value(); }) &&
        !(parseNumber(keyword) &&
          std::ranges::none_of(table.columns, [&](const auto& cell) { return cell == keyword; }));
    std::vector<std::vector<std::string>> rows;
    std::vector<int> lines;
    for (std::size_t row = headerRow + (table.hasHeader ? 1 : 0); row < text.rows().size(); ++row) {
        std::vector<std::string> cells = text.cells(text.rows()[row]);
        // An ID may begin with '#'.
        if (!text.rows()[row].comment || (cells.size() == headerWidth && text.separator() != ' ')) {
            rows.push_back(std::move(cells));
            lines.push_back(text.rows()[row].line);
        }
    }
    addUnnamedColumns(table, headerWidth, rows);
    for (std::size_t column = 0; column < table.columns.size() && !table.hasHeader; ++column) {
        table.columns[column] = std::to_string(column + 1);
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (fitToHeader(rows[row], table.columns.size(), text, lines[row])) {
            table.rows.push_back(std::move(rows[row]));
            table.lines.push_back(lines[row]);
        }
    }
    if (table.rows.empty()) {
        throw Error("{} has a header but no rows.", table.name);
    }
    return table;
}

}  // namespace cohortex
