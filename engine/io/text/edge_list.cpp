#include "engine/io/text/edge_list.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <span>

namespace cohortex {
namespace {

/// Numbers in one spelling; empty for a cell that can name no region.
std::string listedRegion(const std::string& cell) {
    const auto number = cellNumber(cell);
    if (!number) {
        return cell;
    }
    return *number >= 0 && *number < 1e9 && *number == std::floor(*number) ? std::to_string(std::lround(*number)) : "";
}

/// The places of the two ends, then of the weights.
using EdgeColumns = std::vector<std::size_t>;

std::optional<ListedEdge> listedEdge(const std::vector<std::string>& cells, const EdgeColumns& columns) {
    if (std::ranges::max(columns) >= cells.size()) {
        return std::nullopt;
    }
    ListedEdge edge{listedRegion(cells[columns[0]]), listedRegion(cells[columns[1]])};
    for (const std::size_t column : std::span(columns).subspan(2)) {
        const auto weight = cellNumber(cells[column]);
        if (!weight) {
            return std::nullopt;
        }
        edge.weights.push_back(*weight);
    }
    return edge.from.empty() || edge.to.empty() ? std::nullopt : std::optional(edge);
}

std::optional<ListedEdge> edgeWithoutHeader(const std::vector<std::string>& cells) {
    return cells.size() > 3 ? std::nullopt
                            : listedEdge(cells, cells.size() == 3 ? EdgeColumns{0, 1, 2} : EdgeColumns{0, 1});
}

/// Without blanks at the end, and with the numbers of NetworkX's "{'weight': 0.5, 'length': 7}" as further cells,
/// whose names it gives to `attributes`.
std::vector<std::string> listedCells(const DelimitedText& text, const DelimitedText::Row& row,
                                     std::vector<std::string>& attributes) {
    static const QRegularExpression attribute(R"('([^']+)': (?:np\.\w+\()?([^'(){},]+)[,)}])");
    attributes.clear();
    if (row.comment) {
        return {};
    }
    const std::size_t brace = trimmed(row.text).ends_with('}') ? row.text.find('{') : std::string_view::npos;
    if (brace != std::string_view::npos) {
        static const QRegularExpression gap(R"([\s,;]+)");
        std::vector<std::string> cells;
        const QString ends = QString::fromUtf8(row.text.substr(0, brace));
        for (const QString& end :
             text.separator() == '\t' ? ends.split('\t', Qt::SkipEmptyParts) : ends.split(gap, Qt::SkipEmptyParts)) {
            cells.push_back(end.toStdString());
        }
        for (const auto& match : attribute.globalMatch(QString::fromUtf8(row.text.substr(brace)))) {
            attributes.push_back(match.captured(1).toStdString());
            cells.push_back(match.captured(2).toStdString());
        }
        return cells;
    }
    std::vector<std::string> cells = text.cells(row);
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

/// Empty unless the row is the header of a list. Every other named column counts as a weight.
EdgeColumns columnsOfHeader(const std::vector<std::string>& cells) {
    constexpr std::size_t kMostColumns = 20;
    static const std::array names = {
        QRegularExpression("^(source|src|from|seed|row|i|u|var1|level0|(node|roi|region)[1ai])$"),
        QRegularExpression("^(target|dst|dest|to|col|column|j|v|var2|level1|(node|roi|region)[2bj])$"),
        QRegularExpression("^(node|roi|region|var)[3c]$"),  // Those are the columns of a time series.
        QRegularExpression("^(index|unnamed0|id|)$")};
    if (cells.size() > kMostColumns) {
        return {};
    }
    std::array<EdgeColumns, names.size() + 1> found;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const QString key = QString::fromStdString(nameKey(cells[column]));
        const auto kind = std::ranges::find_if(names, [&](const auto& name) { return key.contains(name); });
        found.at(kind - names.begin()).push_back(column);
    }
    if (found[0].size() != 1 || found[1].size() != 1 || !found[2].empty()) {
        return {};
    }
    found.back().insert(found.back().begin(), {found[0].front(), found[1].front()});
    return found.back();
}

/// Drops the columns of text, such as remarks, and returns the names of the weights if there are several.
std::vector<std::string> keepWeightColumns(EdgeColumns& columns, const std::vector<std::string>& header,
                                           const std::vector<std::string>& firstRow) {
    const auto isText = [&](std::size_t column) {
        return column >= firstRow.size() || firstRow[column].empty() || !cellNumber(firstRow[column]);
    };
    if (!std::all_of(columns.begin() + 2, columns.end(), isText)) {
        columns.erase(std::remove_if(columns.begin() + 2, columns.end(), isText), columns.end());
    }
    std::vector<std::string> names;
    for (std::size_t place = 2; place < columns.size() && columns.size() > 3; ++place) {
        names.push_back(header[columns[place]]);
    }
    return names;
}

[[noreturn]] void refuseEdge(const DelimitedText& text, int line, bool repeated) {
    throw Error("{}, line {}: {}.", text.name(), line,
                repeated ? "this edge is listed twice" : "the row is not two regions and a weight");
}

/// The rows of each scan of a long table.
std::vector<std::vector<int>> rowsOfScans(const ColumnTable& table, const EdgeColumns& ends) {
    std::vector<int> keys = indicesWhere(std::ssize(table.columns), [&](int column) {
        return !contains(ends, static_cast<std::size_t>(column)) && !cellNumber(table.rows.front()[column]);
    });
    for (const ColumnRole role : {ColumnRole::Id, ColumnRole::Session, ColumnRole::Run}) {
        append(keys, usualColumns(table.columns, role));
    }
    const auto grouped = [&](const std::vector<int>& rows, const std::vector<int>& columns) {
        return groupedBy(rows, [&](int row) { return convertAll(itemsAt(table.rows[row], columns), valueKey); });
    };
    const std::vector<int> all = indicesBelow(std::ssize(table.rows));
    auto scans = grouped(all, keys);
    // If edges still repeat, a number such as the month may tell the repeats apart. A weight has far more values.
    const std::vector<int> longest = std::ranges::max(scans, {}, &std::vector<int>::size);
    const std::vector<int> edge(ends.begin(), ends.end());
    const std::size_t repeats = std::ranges::max(grouped(longest, edge), {}, &std::vector<int>::size).size();
    for (int column = 0; column < std::ssize(table.columns) && repeats > 1; ++column) {
        if (grouped(longest, {column}).size() == repeats &&
            grouped(longest, {edge[0], edge[1], column}).size() == longest.size()) {
            keys.push_back(column);
            return grouped(all, keys);
        }
    }
    return scans;
}

}  // namespace

std::optional<EdgeList> readEdgeList(const DelimitedText& text, bool expected) {
    constexpr std::size_t kMostTitleLines = 5;
    EdgeList list;
    std::vector<ListedEdge>& edges = list.edges;
    std::vector<std::string> header;
    EdgeColumns columns;
    std::set<std::pair<std::string, std::string>> pairs;
    std::set<std::string> sources;
    std::set<std::string> targets;
    std::size_t titles = 0;
    for (const DelimitedText::Row& row : text.rows()) {
        std::vector<std::string> attributes;
        const std::vector<std::string> cells = listedCells(text, row, attributes);
        if (cells.empty()) {
            continue;
        }
        if (attributes.size() > 1 && edges.empty()) {
            list.weightNames = attributes;
            columns.resize(cells.size());
            std::iota(columns.begin(), columns.end(), 0);
        } else if (!attributes.empty() && !list.weightNames.empty() && attributes != list.weightNames) {
            throw Error("{}, line {}: the edge has other attributes than the first.", text.name(), row.line);
        } else if (edges.empty() && columns.empty()) {
            columns = columnsOfHeader(cells);
            header = cells;
            if (!columns.empty() || (!edgeWithoutHeader(cells) && ++titles <= kMostTitleLines)) {
                continue;
            }
        } else if (edges.empty()) {
            // R writes the rows' names with no cell for them in the header.
            if (cells.size() == header.size() + 1) {
                header.insert(header.begin(), "");
                std::ranges::for_each(columns, [](std::size_t& column) { ++column; });
            }
            list.weightNames = keepWeightColumns(columns, header, cells);
        }
        const auto edge = columns.empty() ? edgeWithoutHeader(cells) : listedEdge(cells, columns);
        if (!edge || !pairs.emplace(edge->from, edge->to).second) {
            if (expected || !columns.empty()) {
                refuseEdge(text, row.line, edge.has_value());
            }
            return std::nullopt;
        }
        sources.insert(edge->from);
        targets.insert(edge->to);
        edges.push_back(*edge);
    }
    // Both ends are drawn from one set of regions, each of which has several edges.
    const auto shared = std::ranges::count_if(sources, [&](const std::string& name) { return targets.contains(name); });
    const bool likely = edges.size() > 3 && 2 * shared >= std::ssize(sources) && sources.size() < edges.size();
    return expected || likely || !columns.empty() ? std::optional(std::move(list)) : std::nullopt;
}

std::optional<EdgeListsOfScans> readEdgeListsOfScans(const DelimitedText& text) {
    const Texts header = text.cells(text.rows()[findHeaderRow(text, {})]);
    if (columnsOfHeader(header).empty() || !usualColumn(header, ColumnRole::Id)) {
        return std::nullopt;
    }
    const ColumnTable table = readColumnTable(text);
    const EdgeColumns named = columnsOfHeader(table.columns);
    const auto scans = named.empty() ? std::vector<std::vector<int>>() : rowsOfScans(table, {named[0], named[1]});
    // One scan's list may name it in every row, or number its edges under "id".
    if (scans.size() < 2 || 2 * scans.size() > table.rows.size()) {
        return std::nullopt;
    }
    const std::vector<int> ofScans = indicesWhere(std::ssize(table.columns), [&](int column) {
        return std::ranges::all_of(scans, [&](const std::vector<int>& rows) {
            return std::ranges::all_of(rows, [&](int row) {
                return valueKey(table.rows[row][column]) == valueKey(table.rows[rows.front()][column]);
            });
        });
    });
    EdgeColumns columns = named;
    columns.erase(std::remove_if(columns.begin() + 2, columns.end(),
                                 [&](std::size_t column) { return contains(ofScans, static_cast<int>(column)); }),
                  columns.end());
    const Texts weights = keepWeightColumns(columns, table.columns, table.rows.front());
    EdgeListsOfScans found{{table.name, itemsAt(table.columns, ofScans)}};
    for (const std::vector<int>& rows : scans) {
        found.scans.rows.push_back(itemsAt(table.rows[rows.front()], ofScans));
        found.scans.lines.push_back(table.lines[rows.front()]);
        EdgeList& list = found.lists.emplace_back(EdgeList{.weightNames = weights});
        std::set<std::pair<std::string, std::string>> pairs;
        for (const int row : rows) {
            const auto edge = listedEdge(table.rows[row], columns);
            if (!edge || !pairs.emplace(edge->from, edge->to).second) {
                refuseEdge(text, table.lines[row], edge.has_value());
            }
            list.edges.push_back(*edge);
        }
    }
    return found;
}

}  // namespace cohortex
