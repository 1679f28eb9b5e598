#include "engine/import/scans/edge_layout.h"
#include "engine/core/limits.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/descriptives.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/files/file_names.h"
#include "engine/import/scans/matrix_repair.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <unordered_map>

namespace cohortex {
namespace {

struct NamedPair {
    int column = 0;
    std::string_view first;
    std::string_view second;
};

/// Every way to cut a header at the separator, since the names may hold it too.
std::vector<NamedPair> cuts(std::string_view header, int column, std::string_view separator) {
    if (header.starts_with('(') && header.ends_with(')')) {
        header = header.substr(1, header.size() - 2);
    }
    std::vector<NamedPair> pairs;
    for (auto at = header.find(separator, 1); at != std::string_view::npos; at = header.find(separator, at + 1)) {
        pairs.push_back({column, trimmed(header.substr(0, at)), trimmed(header.substr(at + separator.size()))});
    }
    return pairs;
}

/// A region's name recurs in every one of its pairs, and a wrongly cut piece does not.
std::vector<NamedPair> recurringPairs(const std::vector<std::string>& headers, const std::string& prefix,
                                      std::string_view separator) {
    std::vector<std::vector<NamedPair>> candidates;
    std::unordered_map<std::string_view, int> counts;
    for (int column = 0; column < std::ssize(headers); ++column) {
        if (headers[column].starts_with(prefix)) {
            candidates.push_back(cuts(std::string_view(headers[column]).substr(prefix.size()), column, separator));
            for (const NamedPair& pair : candidates.back()) {
                ++counts[pair.first];
                ++counts[pair.second];
            }
        }
    }
    const auto support = [&](const NamedPair& pair) { return std::min(counts[pair.first], counts[pair.second]); };
    std::vector<NamedPair> pairs;
    int most = 2;
    for (const auto& ways : candidates) {
        if (!ways.empty()) {
            pairs.push_back(*std::ranges::max_element(ways, {}, support));
            most = std::max(most, support(pairs.back()));
        }
    }
    std::erase_if(pairs, [&](const NamedPair& pair) { return 2 * support(pair) <= most; });
    return pairs;
}

std::vector<std::string> regionsOfPairs(const std::vector<NamedPair>& pairs) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const NamedPair& pair : pairs) {
        for (const std::string_view name : {pair.first, pair.second}) {
            if (seen.insert(name).second) {
                names.emplace_back(name);
            }
        }
    }
    // In any triangle, the first region is the one that the first two edges share.
    if (names.size() > 1 && pairs[1].first != names[0] && pairs[1].second != names[0]) {
        std::swap(names[0], names[1]);
    }
    if (std::ranges::all_of(names, [](const std::string& name) { return parseNumber(name).has_value(); })) {
        std::ranges::sort(names, naturalLess);
    }
    return names;
}

std::optional<EdgeLayout> layoutOfPairs(const std::vector<NamedPair>& pairs) {
    if (pairs.size() < 3) {
        return std::nullopt;
    }
    EdgeLayout layout{
        0, regionsOfPairs(pairs), {}, "the regions and the order of the edges are taken from the headers"};
    layout.regions = std::ssize(layout.names);
    std::unordered_map<std::string_view, int> indices;
    for (const std::string& name : layout.names) {
        indices.emplace(name, indices.size());
    }
    std::set<std::pair<int, int>> covered;
    for (const NamedPair& pair : pairs) {
        const auto& edge = layout.edges.emplace_back(pair.column, indices[pair.first], indices[pair.second]);
        if (edge.from != edge.to) {
            covered.insert(std::minmax(edge.from, edge.to));
        }
    }
    const std::size_t regions = layout.regions;
    return regions > 2 && covered.size() == regions * (regions - 1) / 2 ? std::optional(layout) : std::nullopt;
}

int wholeRoot(std::size_t count) {
    const auto root = static_cast<std::size_t>(std::llround(std::sqrt(count)));
    return root * root == count ? static_cast<int>(root) : 0;
}

/// The m for which the count is m (m - 1) / 2, or 0.
int triangleSide(std::size_t count) {
    return (wholeRoot(8 * count + 1) + 1) / 2;
}

/// Whether the row holds one value wherever a triangle with its diagonal would have that diagonal. nilearn
/// writes 1 there divided by the root of 2.
bool holdsDiagonal(std::span<const double> row, int regions, bool upper) {
    for (int region = 0, at = 0; region < regions; at += upper ? regions - region : region + 2, ++region) {
        if (row[at] != row[0]) {
            return false;
        }
    }
    return regions > 3 && std::ranges::count(row, row[0]) < regions + regions / 2;
}

/// nilearn's lower triangle keeps the diagonal by default. It stands out from the edges: below 0 in the tangent form,
/// and above 1 and bounding them in covariances and precisions. Correlations of neighbouring regions do neither.
bool holdsVaryingDiagonal(std::span<const double> row, int regions) {
    constexpr int kFewestRegions = 6;
    if (regions < kFewestRegions) {
        return false;
    }
    const auto at = [&](int from, int to) { return row[from * (from + 1) / 2 + to]; };
    std::vector<double> diagonal;
    std::vector<double> edges;
    bool bounded = true;
    int negative = 0;
    for (int from = 0; from < regions; ++from) {
        diagonal.push_back(std::abs(at(from, from)));
        negative += at(from, from) < 0 ? 1 : 0;
        for (int to = 0; to < from; ++to) {
            edges.push_back(std::abs(at(from, to)));
            bounded = bounded && edges.back() * edges.back() <= 2 * at(from, from) * at(to, to);
        }
    }
    if (std::ranges::any_of(row, [](double value) { return std::isnan(value); })) {
        return false;
    }
    const double typical = median(diagonal);
    const auto larger = std::ranges::count_if(edges, [&](double edge) { return edge >= typical; });
    return larger < kMostEdgesOverDiagonal * std::ssize(edges) &&
           ((bounded && typical > 1) || negative >= kLeastNegativeDiagonal * regions);
}

/// One row cannot tell a diagonal that varies from a further region, so every answer says how many regions it gives.
Triangle triangleOfRow(std::span<const double> row, int side, std::optional<Triangle> answer, std::string& grounds) {
    using enum Triangle;
    const auto option = [](Triangle triangle, const char* value, int regions, const char* order) {
        return Decision<Triangle>::Option{triangle, {value, fmt::format("{} regions, {}", regions, order)}};
    };
    Decision<Triangle> triangle(
        "triangle",
        {option(Upper, "upper", side, "1-2, 1-3, 1-4...: NumPy's triu_indices with k=1, MATLAB's squareform"),
         option(Lower, "lower", side,
                "2-1, 3-1, 3-2...: NumPy's tril_indices with k=-1, MATLAB's triu as a mask, nilearn with "
                "discard_diagonal=True"),
         option(UpperDiagonal, "upper-diagonal", side - 1, "1-1, 1-2, 1-3...: NumPy's triu_indices with k=0"),
         option(LowerDiagonal, "lower-diagonal", side - 1, "1-1, 2-1, 2-2...: NumPy's tril_indices with k=0"),
         option(Nilearn, "nilearn", side - 1,
                "1-1, 2-1, 2-2...: nilearn's default, as for covariances and the tangent form")});
    if (holdsDiagonal(row, side - 1, true)) {
        triangle.keep(UpperDiagonal, "the places of its constant diagonal");
    } else if (holdsDiagonal(row, side - 1, false)) {
        const bool scaled = std::abs(row[0] * std::numbers::sqrt2 - 1) < kEqualWithin;
        triangle.keep(scaled ? Nilearn : LowerDiagonal, "the places of its constant diagonal");
    }
    const bool varying = triangle.open() && holdsVaryingDiagonal(row, side - 1);
    triangle.keep(varying && answer <= Lower ? std::nullopt : answer, "the options");
    for (const Triangle other : varying ? std::vector{Upper, Lower, UpperDiagonal} : std::vector<Triangle>()) {
        triangle.strike(other, "a diagonal that varies");
    }
    grounds = triangle.grounds();
    return triangle.take(fmt::format("A row of {} values is one triangle of a matrix{}, and no header says which.",
                                     row.size(), varying ? " with a diagonal that varies" : ""));
}

}  // namespace

RawScan EdgeLayout::unfold(std::span<const double> row) const {
    requireRegionLimit(regions, "A row of edges");
    RawScan scan{{Eigen::MatrixXd::Constant(regions, regions, NAN), names, {}, {note}}, ScanForm::Matrix};
    for (const Edge& edge : edges) {
        scan.values(edge.from, edge.to) = row[edge.column];
    }
    scan.values.diagonal() *= diagonalFactor;
    // FSLNets scales its z values, so that tanh does not give r back. No correlation has a negative diagonal, as the
    // tangent form has.
    if ((scan.values.diagonal().isZero(0) && (scan.values.array().abs() > 1).any()) ||
        (scan.values.diagonal().array() < 0).any()) {
        scan.scale = Scale::Raw;
    }
    return scan;
}

std::optional<EdgeLayout> layoutFromHeaders(const std::vector<std::string>& headers) {
    if (headers.size() < 3) {
        return std::nullopt;
    }
    const std::size_t quarter = headers.size() / 4;
    const std::vector<std::string> middle = {headers[quarter], headers[2 * quarter], headers[3 * quarter]};
    const std::size_t word = std::ranges::find_if_not(middle[1], isWordLetter) - middle[1].begin() + 1;
    for (const std::string& prefix :
         std::set{std::string(), middle[1].substr(0, word), middle[0].substr(0, sharedPrefixLength(middle))}) {
        for (const char* separator : {"<->", "->", "--", "__", "_to_", " to ", "_vs_", " vs ", "_x_", "~", "|", ":",
                                      "-", "_", ",", ".", "/", " "}) {
            if (middle[1].find(separator) != std::string::npos) {
                if (auto layout = layoutOfPairs(recurringPairs(headers, prefix, separator))) {
                    return layout;
                }
            }
        }
    }
    return std::nullopt;
}

bool isFlatMatrix(std::span<const double> row) {
    const int side = wholeRoot(row.size());
    if (side <= 2) {
        return false;
    }
    const Eigen::Map<const Eigen::ArrayXXd> square(row.data(), side, side);
    // Signals that vary little about a large mean would nearly equal their mirror.
    return looksSymmetric((square - square.abs().minCoeff<Eigen::PropagateNumbers>()).matrix());
}

bool isEdgeCount(std::size_t count) {
    return wholeRoot(count) > 2 || triangleSide(count) > 2;
}

EdgeLayout layoutFromLength(std::span<const double> row, int firstColumn, const Recipe& recipe) {
    const int side = triangleSide(row.size());
    const bool whole = side == 0 || isFlatMatrix(row);
    using enum Triangle;
    std::string grounds;
    const Triangle triangle = whole ? Lower : triangleOfRow(row, side, recipe.source.triangle, grounds);
    const bool upper = triangle == Upper || triangle == UpperDiagonal;
    const bool diagonal = triangle > Lower;
    EdgeLayout layout{.regions = whole ? wholeRoot(row.size()) : side - (diagonal ? 1 : 0),
                      .note = whole ? "a row holds a whole matrix"
                                    : fmt::format("a row holds the {} triangle{}, {}", upper ? "upper" : "lower",
                                                  diagonal ? " and the diagonal" : "", grounds),
                      .diagonalFactor = triangle == Nilearn ? std::numbers::sqrt2 : 1};
    for (int from = 0; from < layout.regions; ++from) {
        for (int to = 0; to < layout.regions; ++to) {
            if (whole || (from == to ? diagonal : (from < to) == upper)) {
                layout.edges.push_back({firstColumn++, from, to});
            }
        }
    }
    return layout;
}

}  // namespace cohortex
