#include "engine/io/text/column_table.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/parallel_lists.h"
#include "engine/core/text.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <ranges>

namespace cohortex {
namespace {

constexpr int kMostTitleRows = 30;
constexpr int kWidestTitle = 200;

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

int firstHeaderRow(const DelimitedText& text, const std::string& keyword) {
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
        // No title is this wide, and such rows take long to cut.
        if (row > 1 && std::min({filled[row - 2], filled[row - 1], filled[row]}) > kWidestTitle) {
            break;
        }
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

/// Whether the row, after an empty line, heads a table of its own: it has only names, which do not recur below them,
/// and one of them stands over numbers.
bool headsOwnTable(const DelimitedText& text, int row) {
    constexpr int kRowsLookedAt = 10;
    const std::vector<DelimitedText::Row>& rows = text.rows();
    const Texts names = rows[row].line > rows[row - 1].line + 1 ? text.cells(rows[row]) : Texts();
    const auto isName = [](const std::string& cell) { return !isMissingValue(cell) && !cellNumber(cell); };
    if (names.size() < 2 || !std::ranges::all_of(names, isName)) {
        return false;
    }
    bool overNumbers = false;
    for (const DelimitedText::Row& below : rows | std::views::drop(row + 1) | std::views::take(kRowsLookedAt)) {
        const Texts cells = text.cells(below);
        for (std::size_t column = 0; column < std::min(cells.size(), names.size()); ++column) {
            if (cells[column] == names[column]) {
                return false;
            }
            overNumbers = overNumbers || cellNumber(cells[column]);
        }
    }
    return overNumbers;
}

/// How many of the cells are names of columns.
std::ptrdiff_t namesAmong(const Texts& cells, const Texts& columns) {
    return std::ranges::count_if(cells,
                                 [&](const std::string& cell) { return !cell.empty() && contains(columns, cell); });
}

/// It has the first name and most others, or all but the first, as "Control ID" for "Patient ID".
bool repeatsHeader(const Texts& cells, const Texts& columns) {
    const auto isName = [&](int cell) {
        return !cells[cell].empty() && contains(columns, cells[cell]) && !cellNumber(cells[cell]);
    };
    if (cells.size() < 2 || (!isName(0) && !isName(1))) {
        return false;
    }
    const std::ptrdiff_t known = namesAmong(cells, columns);
    return isName(0) ? 2 * known > std::max(2, filledCells(cells) - 1)
                     : known > 1 && known + 1 == std::ssize(columns) && cells.size() == columns.size();
}

/// For each cell of a further header, the column of that name, which is added if there is none.
std::vector<int> placesOfHeader(const Texts& header, Texts& columns) {
    std::vector<int> places;
    for (const std::string& name : header) {
        const auto own = static_cast<int>(places.size());
        std::optional<int> place = own < std::ssize(columns) && columns[own] == name ? own : findColumn(columns, name);
        place = !place && own == 0 ? 0 : place;
        places.push_back(place.value_or(std::ssize(columns)));
        if (!place) {
            columns.push_back(name);
        }
    }
    return places;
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
    const int first = firstHeaderRow(text, keyword);
    // A short summary may stand above the table. A header that is much the same only begins a further block.
    for (int row = first + 2; row < kMostTitleRows && 3 * row < std::ssize(text.rows()) + 2 * first; ++row) {
        if (headsOwnTable(text, row)) {
            const Texts names = text.cells(text.rows()[first]);
            const Texts lower = text.cells(text.rows()[row]);
            const bool lacksKeyword = findColumn(names, keyword) && !findColumn(lower, keyword) && !keyword.empty();
            const auto inPlace = std::ranges::count_if(indicesBelow(std::min(std::ssize(lower), std::ssize(names))),
                                                       [&](int column) { return lower[column] == names[column]; });
            return lacksKeyword || inPlace > 1 || repeatsHeader(lower, names) ? first : row;
        }
    }
    return first;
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
    std::vector<Texts> all =
        convertInParallel(text.rows(), [&](const DelimitedText::Row& row) { return text.cells(row); });
    std::vector<Texts> rows;
    std::vector<int> lines;
    for (std::size_t row = headerRow + (table.hasHeader ? 1 : 0); row < text.rows().size(); ++row) {
        Texts& cells = all[row];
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
    std::vector<int> places = indicesBelow(std::ssize(table.columns));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        Texts& cells = rows[row];
        // Each group may have a block of its own, under a header with the columns in another order.
        if (table.hasHeader && repeatsHeader(cells, table.columns)) {
            while (cells.size() > places.size() && cells.back().empty()) {
                cells.pop_back();
            }
            places = placesOfHeader(cells, table.columns);
        } else if (fitToHeader(cells, places.size(), text, lines[row])) {
            Texts& placed = table.rows.emplace_back(table.columns.size());
            for (std::size_t cell = 0; cell < cells.size(); ++cell) {
                placed[places[cell]] = std::move(cells[cell]);
            }
            table.lines.push_back(lines[row]);
        }
    }
    std::ranges::for_each(table.rows, [&](Texts& row) { row.resize(table.columns.size()); });
    if (table.rows.empty()) {
        throw Error("{} has a header but no rows.", table.name);
    }
    return table;
}

}  // namespace cohortex
