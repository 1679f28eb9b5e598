#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/raw_scan.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cohortex {

/// Where the values in a row of edges belong in the matrix.
struct EdgeLayout {
    struct Edge {
        int column = 0;  ///< In the row.
        int from = 0;
        int to = 0;
    };

    int regions = 0;
    std::vector<std::string> names;  ///< Empty unless headers name the regions.
    std::vector<Edge> edges;
    std::string note;
    double diagonalFactor = 1;  ///< Undoes a scaling of the diagonal.

    /// The other triangle is left NaN if the row holds only one.
    RawScan unfold(std::span<const double> row) const;
};

/// From headers such as "A-B" that name every pair of some regions. Other columns may stand among them.
std::optional<EdgeLayout> layoutFromHeaders(const std::vector<std::string>& headers);

/// True if the values are a symmetric matrix, row after row.
bool isFlatMatrix(std::span<const double> row);

/// True if so many values can be a matrix or a triangle of one.
bool isEdgeCount(std::size_t count);

/// For a `row` that begins at `firstColumn`, and whose length passes isEdgeCount().
/// Throws Ambiguity for a triangle unless the options say which.
EdgeLayout layoutFromLength(std::span<const double> row, int firstColumn, const Recipe& recipe);

}  // namespace cohortex
