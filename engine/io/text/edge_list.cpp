#include "engine/io/text/edge_list.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <set>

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

std::optional<ListedEdge> listedEdge(const std::vector<std::string>& cells) {
    if (cells.size() < 2 || cells.size() > 3) {
        return std::nullopt;
    }
    const auto weight = cells.size() == 3 ? cellNumber(cells[2]) : 1.0;
    ListedEdge edge{listedRegion(cells[0]), listedRegion(cells[1]), weight.value_or(0)};
    return weight && !edge.from.empty() && !edge.to.empty() ? std::optional(edge) : std::nullopt;
}

bool isEdgeHeader(const std::vector<std::string>& cells) {
    static const std::set<std::string> usual = {"source", "from", "i", "node1", "roi1", "region1", "regiona", "row"};
    return usual.contains(nameKey(cells.front()));
}

}  // namespace

std::optional<std::vector<ListedEdge>> readEdgeList(const DelimitedText& text, bool expected) {
    constexpr std::size_t kMostTitleLines = 5;
    std::vector<ListedEdge> edges;
    std::set<std::pair<std::string, std::string>> pairs;
    std::set<std::string> sources;
    std::set<std::string> targets;
    std::size_t titles = 0;
    for (const DelimitedText::Row& row : text.rows()) {
        std::vector<std::string> cells = row.comment ? std::vector<std::string>() : text.cells(row);
        while (!cells.empty() && cells.back().empty()) {
            cells.pop_back();
        }
        if (cells.empty() ||
            (edges.empty() && (!listedEdge(cells) || isEdgeHeader(cells)) && ++titles <= kMostTitleLines)) {
            continue;
        }
        const auto edge = listedEdge(cells);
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
    return expected || likely ? std::optional(edges) : std::nullopt;
}

}  // namespace cohortex
