#include "engine/import/scans/edge_table.h"
#include "engine/core/limits.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/import/scans/edge_layout.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace cohortex {
namespace {

/// The longest run of headers that differ only in their numbers: its first column and its length.
std::pair<int, int> countedHeaders(const std::vector<std::string>& headers) {
    std::pair<int, int> longest;
    std::string previous;
    for (int column = 0, first = 0; column < std::ssize(headers); ++column) {
        std::string pattern = headers[column];
        const bool counts = std::erase_if(pattern, [](char letter) { return letter >= '0' && letter <= '9'; }) > 0;
        if (!counts || pattern != previous) {
            first = counts ? column : column + 1;
        }
        previous = pattern;
        longest = column + 1 - first > longest.second ? std::pair(first, column + 1 - first) : longest;
    }
    return longest;
}

double edgeValue(const std::vector<std::string>& cells, int column, const DelimitedText& text, int line) {
    const auto value = cellNumber(cells[column]);
    if (!value) {
        throw Error("{}, line {}, column {}: '{:.40}' is not a number.", text.name(), line, column + 1, cells[column]);
    }
    return *value;
}

/// Moves each row's edges into an entry, and its other cells into the table.
ScanSource splitEdgeRows(const DelimitedText& text, int headerRow, const std::vector<bool>& isEdge,
                         const std::function<EdgeLayout(std::span<const double>)>& findLayout) {
    ScanSource source{.table = ColumnTable{text.name()}};
    const std::vector<std::string> headers = text.cells(text.rows()[headerRow]);
    for (std::size_t column = 0; column < isEdge.size(); ++column) {
        if (!isEdge[column]) {
            source.table->columns.push_back(headers[column]);
        }
    }
    requireSubjectLimit(text.rows().size() - headerRow - 1, text.name());
    const auto rows = std::span(text.rows()).subspan(headerRow + 1);
    std::vector<std::vector<double>> values(rows.size());
    std::vector<Texts> attributes(rows.size());
    parallelFor(std::ssize(rows), [&](int row) {
        Texts cells = text.cells(rows[row]);
        if (rows[row].comment || !fitToHeader(cells, isEdge.size(), text, rows[row].line)) {
            return;
        }
        values[row].resize(cells.size());
        for (int column = 0; column < std::ssize(cells); ++column) {
            if (isEdge[column]) {
                values[row][column] = edgeValue(cells, column, text, rows[row].line);
            } else {
                attributes[row].push_back(cells[column]);
            }
        }
    });
    std::shared_ptr<const EdgeLayout> layout;
    for (const int row : indicesWhere(std::ssize(rows), [&](int one) { return !values[one].empty(); })) {
        layout = layout ? layout : std::make_shared<const EdgeLayout>(findLayout(values[row]));
        source.entries.push_back({fmt::format("{}, line {}", text.name(), rows[row].line),
                                  {},
                                  [layout, edges = std::move(values[row])] { return layout->unfold(edges); }});
        source.table->rows.push_back(std::move(attributes[row]));
        source.table->lines.push_back(rows[row].line);
    }
    if (source.entries.empty()) {
        throw Error("{} has a header but no rows.", text.name());
    }
    return source;
}

}  // namespace

std::optional<ScanSource> readEdgeTable(const DelimitedText& text, bool expected, const Recipe& recipe) {
    const int headerRow = findHeaderRow(text, recipe.target.labelColumn);
    std::vector<std::string> headers = text.cells(text.rows()[headerRow]);
    while (!headers.empty() && headers.back().empty()) {
        headers.pop_back();
    }
    if (std::ranges::any_of(
            headers, [](const auto& header) { return header.find('.') != std::string::npos && parseNumber(header); })) {
        return std::nullopt;
    }
    std::vector<bool> isEdge(headers.size());
    if (const auto layout = layoutFromHeaders(headers)) {
        for (const EdgeLayout::Edge& edge : layout->edges) {
            isEdge[edge.column] = true;
        }
        return splitEdgeRows(text, headerRow, isEdge, [&](std::span<const double>) { return *layout; });
    }
    const std::pair<int, int> run = countedHeaders(headers);
    if (!(expected || usualColumn(headers, ColumnRole::Id)) || !isEdgeCount(run.second) ||
        std::ssize(headers) == run.second) {
        return std::nullopt;
    }
    std::fill_n(isEdge.begin() + run.first, run.second, true);
    return splitEdgeRows(text, headerRow, isEdge, [&](std::span<const double> row) {
        return layoutFromLength(row.subspan(run.first, run.second), run.first, recipe);
    });
}

ScanSource scansOfRows(RawScan rows, const std::string& file, const Recipe& recipe) {
    requireSubjectLimit(rows.values.rows(), file);
    const auto edges = std::make_shared<const Eigen::MatrixXd>(rows.values.transpose());
    const auto edgesOf = [edges](int scan) { return std::span<const double>(edges->col(scan).data(), edges->rows()); };
    const auto layout = std::make_shared<const EdgeLayout>(layoutFromLength(edgesOf(0), 0, recipe));
    ScanSource source;
    for (int scan = 0; scan < edges->cols(); ++scan) {
        source.entries.push_back({fmt::format("{}, row {}", file, scan + 1),
                                  rows.rowNames.empty() ? std::string() : std::move(rows.rowNames[scan]),
                                  [=] { return layout->unfold(edgesOf(scan)); }});
    }
    return source;
}

}  // namespace cohortex
