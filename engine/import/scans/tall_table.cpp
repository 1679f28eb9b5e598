#include "engine/import/scans/tall_table.h"

#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/import/scans/edge_layout.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/thresholds.h"

namespace cohortex {
namespace {

using Rows = std::span<const DelimitedText::Row>;

Texts cellsOfRow(const DelimitedText& text, const DelimitedText::Row& row, std::size_t count) {
    Texts cells = text.cells(row);
    cells.resize(std::max(cells.size(), count));
    return cells;
}

/// How often each column has another value than it last had. A spreadsheet may give a value only in its first row.
std::vector<std::size_t> changesOfColumns(const DelimitedText& text, Rows rows, std::size_t count) {
    std::vector<std::size_t> changes(count);
    Texts last = cellsOfRow(text, rows.front(), count);
    for (const DelimitedText::Row& row : rows) {
        Texts cells = cellsOfRow(text, row, count);
        for (std::size_t column = 0; column < count; ++column) {
            if (!cells[column].empty() && cells[column] != last[column]) {
                ++changes[column];
                last[column] = std::move(cells[column]);
            }
        }
    }
    return changes;
}

/// A scan lasts until a column that describes it changes. Each gets a row in `table`, whose `id` is a place in
/// `described`.
std::vector<Rows> cutIntoScans(const DelimitedText& text, Rows rows, const std::vector<int>& described, int id,
                               ColumnTable& table) {
    const auto continues = [](const std::string& cell, const std::string& first) {
        return cell.empty() || cell == first || valueKey(cell) == valueKey(first);
    };
    std::vector<Rows> scans;
    for (const DelimitedText::Row& row : rows) {
        Texts cells = itemsAt(cellsOfRow(text, row, described.back() + 1), described);
        if (!scans.empty()) {
            const Texts& first = table.rows.back();
            const auto column = std::ranges::mismatch(cells, first, continues).in1 - cells.begin();
            if (column == std::ssize(cells)) {
                scans.back() = Rows(scans.back().data(), scans.back().size() + 1);
                continue;
            }
            if (scans.back().size() < kFewestRowsOfScan && continues(cells[id], first[id])) {
                throw Error("{}, line {}: '{}' changes from '{:.40}' to '{:.40}' within a scan of {}.", text.name(),
                            row.line, table.columns[column], first[column], cells[column], first[id]);
            }
            if (cells[id].empty()) {
                std::ranges::transform(cells, first, cells.begin(),
                                       [](const auto& own, const auto& above) { return own.empty() ? above : own; });
            }
        }
        table.rows.push_back(std::move(cells));
        table.lines.push_back(row.line);
        scans.emplace_back(&row, 1);
    }
    return scans;
}

RawScan readScan(const DelimitedText& text, Rows scan, const Texts& headers, const std::vector<int>& values) {
    Sheet sheet{.rows = {itemsAt(headers, values)}};
    for (const DelimitedText::Row& row : scan) {
        Texts cells = text.cells(row);
        if (row.comment || !fitToHeader(cells, headers.size(), text, row.line)) {
            continue;
        }
        // The first may name a matrix's rows.
        for (const int column : std::span(values).subspan(1)) {
            if (!cellNumber(cells[column])) {
                throw Error("{}, line {}, column {}: '{:.40}' is not a number.", text.name(), row.line, column + 1,
                            cells[column]);
            }
        }
        sheet.rows.push_back(itemsAt(cells, values));
    }
    RawScan raw{readNumberGrid(DelimitedText(utf8Path(text.name()), sheet))};
    raw.form = raw.values.rows() == raw.values.cols() ? ScanForm::Unknown : ScanForm::Series;
    return raw;
}

/// A person's windows or bands may each have a row of edges, whose number is the only sign that they are no series.
bool mayBeRowsOfEdges(const DelimitedText& text, Rows scan, const std::vector<int>& columns) {
    const Texts cells = itemsAt(cellsOfRow(text, scan.front(), columns.back() + 1), columns);
    const auto small = std::ranges::count_if(
        cells, [](const std::string& cell) { return std::abs(cellNumber(cell).value_or(INFINITY)) <= 1; });
    return small + 1 >= std::ssize(cells) && isEdgeCount(small) && scan.size() + 1 < cells.size();
}

}  // namespace

std::optional<ScanSource> readTallTable(const std::shared_ptr<const DelimitedText>& text, const Recipe& recipe) {
    const int headerRow = findHeaderRow(*text, recipe.source.idColumn);
    const Texts headers = text->cells(text->rows()[headerRow]);
    const Rows rows = Rows(text->rows()).subspan(headerRow + 1);
    // A column without a name counts the rows, or is empty.
    const std::vector<int> named = indicesWhere(std::ssize(headers), [&](int one) { return !headers[one].empty(); });
    const auto place = idColumnOf({.columns = itemsAt(headers, named)}, recipe.source.idColumn);
    if (!place || layoutFromHeaders(headers) || recipe.source.contents == Contents::Rows ||
        rows.size() < 2 * kFewestRowsOfScan ||
        changesOfColumns(*text, rows.first(kFewestRowsOfScan), headers.size())[named[*place]] > 0) {
        return std::nullopt;
    }
    const int id = named[*place];
    const std::vector<std::size_t> changes = changesOfColumns(*text, rows, headers.size());
    const auto steady = [&](int column) { return changes[column] * kFewestRowsOfScan < rows.size(); };
    std::vector<int> varying;
    std::ranges::remove_copy_if(named, std::back_inserter(varying), steady);
    if (changes[id] == 0 || !steady(id) || varying.size() <= kMostNarrowColumns) {
        return std::nullopt;
    }
    // A region that is 0 for everybody, or for most, lies among the others.
    std::vector<int> described;
    std::vector<int> values;
    std::ranges::partition_copy(named, std::back_inserter(described), std::back_inserter(values), [&](int column) {
        return column == id || (steady(column) && (column < varying[1] || column > varying.back()));
    });

    ScanSource source{.table = ColumnTable{text->name(), itemsAt(headers, described)}};
    const auto idPlace = static_cast<int>(std::ranges::find(described, id) - described.begin());
    const std::vector<Rows> scans = cutIntoScans(*text, rows, described, idPlace, *source.table);
    if (!recipe.source.contents && mayBeRowsOfEdges(*text, scans.front(), values)) {
        return std::nullopt;
    }
    requireSubjectLimit(scans.size(), text->name());
    for (const Rows scan : scans) {
        source.entries.push_back({fmt::format("{}, the scan from line {}", text->name(), scan.front().line), {}, [=] {
                                      return readScan(*text, scan, headers, values);
                                  }});
    }
    source.notes = {{fmt::format("One table holds {} scans, one below the other", scans.size())}};
    return source;
}

}  // namespace cohortex
