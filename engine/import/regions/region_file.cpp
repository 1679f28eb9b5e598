#include "engine/import/regions/region_file.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/io/files.h"
#include "engine/io/text/column_table.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

using Cells = std::vector<std::string>;

bool isNumberCell(const std::string& cell) {
    return !isMissingValue(cell) && cellNumber(cell);
}

bool isHeaderWord(const std::string& cell) {
    return mentions(nameKey(cell), "^(roi|region|node|parcel|mni)?(s|names?|labels?|index|id|[xyz])?$") &&
           !cell.empty();
}

/// Rejoins the words of each name, which stand between any leading and trailing numbers.
void joinNameWords(std::vector<Cells>& rows, const char* separator) {
    std::ptrdiff_t leading = std::ssize(rows.front());
    std::ptrdiff_t trailing = leading;
    for (const Cells& cells : rows) {
        leading = std::min(leading, std::ranges::find_if_not(cells, isNumberCell) - cells.begin());
        trailing = std::min(trailing, std::find_if_not(cells.rbegin(), cells.rend(), isNumberCell) - cells.rbegin());
    }
    if (leading == std::ssize(rows.front())) {
        return;
    }
    // In "Region 7" the number is part of the name; in AAL's "1 Precentral_L 2001" it is a label.
    if (trailing < 3 && (leading != 1 || rows.front().back().size() < 4)) {
        trailing = 0;
    }
    trailing = leading == 0 ? std::min<std::ptrdiff_t>(trailing, 3) : trailing;
    for (Cells& cells : rows) {
        if (leading + trailing < std::ssize(cells)) {
            cells[leading] = fmt::format("{}", fmt::join(cells.begin() + leading, cells.end() - trailing, separator));
            cells.erase(cells.begin() + leading + 1, cells.end() - trailing);
        }
    }
}

/// The file as a table whose columns are unnamed if it has no header.
ColumnTable regionTable(const DelimitedText& text) {
    ColumnTable table{text.name()};
    for (const DelimitedText::Row& row : text.rows()) {
        Cells cells = text.cells(row);
        while (!cells.empty() && cells.back().empty()) {
            cells.pop_back();
        }
        if (row.comment || cells.empty()) {
            continue;
        }
        const bool isHeader = text.separator() == ' ' ? std::ranges::all_of(cells, isHeaderWord)
                                                      : std::ranges::any_of(cells, isHeaderWord) &&
                                                            std::ranges::none_of(cells, isNumberCell);
        if (isHeader && table.rows.size() < 3) {
            table = {text.name(), cells};
        } else {
            table.rows.push_back(std::move(cells));
            table.lines.push_back(row.line);
        }
    }
    if (table.rows.empty()) {
        throw Error("{} lists no regions.", text.name());
    }
    if (table.rows.size() == 1 && table.columns.empty()) {
        const auto oneRow = std::exchange(table.rows, {});
        for (const std::string& name : oneRow.front()) {
            table.rows.push_back({name});
        }
        table.lines.resize(table.rows.size(), table.lines.front());
    }
    // Titles, such as the four lines above a BRAPH 2 atlas, are one cell wide.
    while (text.separator() != ' ' && table.rows.front().size() == 1 && table.rows.back().size() > 3) {
        table.rows.erase(table.rows.begin());
        table.lines.erase(table.lines.begin());
    }
    const auto [narrowest, widest] = std::ranges::minmax(table.rows, {}, &Cells::size);
    if (text.separator() == ' ' ||
        (text.separator() == ',' && table.columns.size() < 2 && narrowest.size() < widest.size())) {
        joinNameWords(table.rows, text.separator() == ' ' ? " " : ", ");
    }
    const std::size_t width = std::ranges::max(table.rows, {}, &Cells::size).size();
    table.columns.resize(width);
    for (Cells& cells : table.rows) {
        cells.resize(width);
    }
    return table;
}

bool isNumberColumn(const ColumnTable& table, int column) {
    return 2 * std::ranges::count_if(table.column(column), isNumberCell) > std::ssize(table.rows);
}

/// The first of the three columns x, y and z; unnamed ones must hold a negative number, which colours do not.
std::vector<int> coordinateColumns(const ColumnTable& table) {
    std::vector<int> named;
    for (const char* axis :
         {"^(mni)?(x|r)(mni|mm|coord)?$", "^(mni)?(y|a)(mni|mm|coord)?$", "^(mni)?(z|s)(mni|mm|coord)?$"}) {
        const auto found =
            std::ranges::find_if(table.columns, [&](const auto& name) { return mentions(nameKey(name), axis); });
        if (found != table.columns.end()) {
            named.push_back(found - table.columns.begin());
        }
    }
    if (named.size() == 3) {
        return named;
    }
    const auto isNegative = [](const std::string& cell) { return cellNumber(cell).value_or(0) < 0; };
    const bool hasThree = table.columns.size() == 3 || table.name.ends_with(".node");
    for (int first = 0; first + 2 < std::ssize(table.columns); ++first) {
        const std::vector columns = {first, first + 1, first + 2};
        if (std::ranges::all_of(columns, [&](int column) { return isNumberColumn(table, column); }) &&
            (hasThree || std::ranges::any_of(table.column(first), isNegative))) {
            return columns;
        }
    }
    return {};
}

/// The column of text that is called a name, else the one with the most different values.
std::optional<int> nameColumn(const ColumnTable& table) {
    std::optional<int> best;
    std::pair<bool, std::size_t> bestScore;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const Cells cells = table.column(column);
        const std::size_t distinct = std::set(cells.begin(), cells.end()).size();
        const std::pair score(mentions(table.columns[column], "name") && 4 * distinct > cells.size(), distinct);
        if (!isNumberColumn(table, column) && distinct > 1 && score > bestScore) {
            best = column;
            bestScore = score;
        }
    }
    return best;
}

/// The column of different whole numbers that is most plainly called a label, else the first (or, for AAL, the last).
/// A count from 0 only numbers the rows, unless it begins with the background.
std::optional<int> labelValueColumn(const ColumnTable& table, const std::vector<int>& coordinates) {
    const bool hasBackground = std::ranges::any_of(table.rows.front(), [](const std::string& cell) {
        return mentions(cell, "^(background|unknown|none|clear label|\\?+)$");
    });
    std::optional<int> best;
    int bestRank = 1;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        std::set<double> labels;
        for (const std::string& cell : table.column(column)) {
            const double value = cellNumber(cell).value_or(-1);
            labels.insert(value >= 0 && value < 1e9 && value == std::floor(value) ? value : -1);
        }
        const std::string& name = table.columns[column];
        const int rank = mentions(name, "^(label|index|id|value)$")                   ? 3
                         : mentions(name, "label|index|id$|value")                    ? 2
                         : name.empty() && (column == 0 || table.columns.size() == 3) ? 1
                                                                                      : 0;
        const bool countsRows =
            !hasBackground && *labels.begin() == 0 && *labels.rbegin() + 1 == static_cast<double>(labels.size());
        if (labels.size() == table.rows.size() && !labels.contains(-1) && !countsRows &&
            std::ranges::count(coordinates, column) == 0 && rank >= bestRank) {
            best = column;
            bestRank = rank;
        }
    }
    return best;
}

Position positionInRow(const ColumnTable& table, int row, const std::vector<int>& columns) {
    Position position{};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string& cell = table.rows[row][columns[axis]];
        position[axis] = static_cast<float>(cellNumber(cell).value_or(NAN));
        if (!std::isfinite(position[axis])) {
            throw Error("{}, line {}, column {}: '{:.40}' is not a coordinate.", table.name, table.lines[row],
                        columns[axis] + 1, cell);
        }
    }
    return position;
}

}  // namespace

Atlas readRegionFile(const std::filesystem::path& file) {
    const DelimitedText text(file, readFile(file));
    requireRegionLimit(std::ssize(text.rows()) - std::ranges::count_if(text.rows(), &DelimitedText::Row::comment) - 1,
                       utf8(file));
    const ColumnTable table = regionTable(text);
    const std::vector<int> coordinates = coordinateColumns(table);
    const std::optional<int> names = nameColumn(table);
    const std::optional<int> labels = labelValueColumn(table, coordinates);
    if (!names && coordinates.empty()) {
        throw Error("{} has neither the regions' names nor their x, y and z.", utf8(file));
    }
    Atlas atlas{fileStem(file)};
    for (int row = 0; row < std::ssize(table.rows); ++row) {
        Region& region = atlas.regions.emplace_back(names ? table.rows[row][*names] : "");
        if (labels) {
            region.label = static_cast<int>(*cellNumber(table.rows[row][*labels]));
        }
        if (!coordinates.empty()) {
            region.position = positionInRow(table, row, coordinates);
        }
    }
    return atlas;
}

}  // namespace cohortex
