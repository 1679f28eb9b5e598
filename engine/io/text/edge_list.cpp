#include "engine/io/text/edge_list.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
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

/// `weights` is 0 unless a header names several.
std::optional<ListedEdge> listedEdge(std::span<const std::string> cells, std::size_t weights) {
    if (weights > 0 ? cells.size() != weights + 2 : cells.size() < 2 || cells.size() > 3) {
        return std::nullopt;
    }
    ListedEdge edge{listedRegion(cells[0]), listedRegion(cells[1])};
    for (const std::string& cell : cells.subspan(2)) {
        const auto weight = cellNumber(cell);
        if (!weight) {
            return std::nullopt;
        }
        edge.weights.push_back(*weight);
    }
    return edge.from.empty() || edge.to.empty() ? std::nullopt : std::optional(edge);
}

/// Without blanks at the end, and with NetworkX's "{'weight': 0.5}" or "{}" as a plain weight or none.
std::vector<std::string> listedCells(const DelimitedText& text, const DelimitedText::Row& row) {
    static const QRegularExpression attributes(R"(\{(?:'weight': (?:np\.\w+\()?([^)}]+)\)?)?\}\s*$)");
    if (row.comment) {
        return {};
    }
    std::string plain;
    if (row.text.find('{') != std::string_view::npos) {
        plain = QString::fromUtf8(row.text).replace(attributes, "\\1").toStdString();
    }
    std::vector<std::string> cells = text.cells(plain.empty() ? row : DelimitedText::Row{row.line, plain});
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

/// The column of the edges' first ends, which may follow an index, if the row is a header.
std::optional<std::size_t> sourceColumn(const std::vector<std::string>& cells) {
    static const std::set<std::string> sources = {"source", "from",  "i",     "u",    "row",  "src",     "seed",
                                                  "node1",  "nodea", "nodei", "roi1", "roia", "region1", "regiona"};
    const std::size_t column = cells.size() > 2 && (cells[0].empty() || nameKey(cells[0]) == "index") ? 1 : 0;
    // A time series may begin with "ROI1, ROI2, ROI3".
    const bool counts = cells.size() > column + 2 && cells[column + 2].ends_with('3');
    return sources.contains(nameKey(cells[column])) && !counts ? std::optional(column) : std::nullopt;
}

}  // namespace

std::optional<EdgeList> readEdgeList(const DelimitedText& text, bool expected) {
    constexpr std::size_t kMostTitleLines = 5;
    EdgeList list;
    std::vector<ListedEdge>& edges = list.edges;
    std::size_t first = 0;
    std::set<std::pair<std::string, std::string>> pairs;
    std::set<std::string> sources;
    std::set<std::string> targets;
    std::size_t titles = 0;
    for (const DelimitedText::Row& row : text.rows()) {
        const std::vector<std::string> cells = listedCells(text, row);
        if (cells.size() <= first) {
            continue;
        }
        if (const auto source = edges.empty() ? sourceColumn(cells) : std::nullopt) {
            first = *source;
            list.weightNames.assign(cells.size() > first + 3 ? cells.begin() + first + 2 : cells.end(), cells.end());
            continue;
        }
        const auto edge = listedEdge(std::span(cells).subspan(first), list.weightNames.size());
        if (edges.empty() && !edge && ++titles <= kMostTitleLines) {
            continue;
        }
        if (!edge || !pairs.emplace(edge->from, edge->to).second) {
            if (expected) {
                throw Error("{}, line {}: {}.", text.name(), row.line,
                            edge ? "this edge is listed twice" : "the row is not two regions and a weight");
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
    return expected || likely ? std::optional(std::move(list)) : std::nullopt;
}

}  // namespace cohortex
