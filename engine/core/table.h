#pragma once

#include "engine/core/estimate.h"

#include <string>
#include <variant>
#include <vector>

namespace cohortex {

/// Something that scripts know by one name and people by another, such as "hs-gcn" and "HS-GCN".
struct Label {
    std::string key;
    std::string title;
};

using TableCell = std::variant<std::string, Label, double, Estimate>;

struct TableColumn {
    std::string key;    ///< Its heading in a file; empty to leave it out of files.
    std::string title;  ///< Its heading for people; empty to keep it to files.
    int decimals = 3;
    std::string meaning;
};

/// Figures that have not been formatted yet. The terminal, CSV files, the report and the window each render this.
struct Table {
    std::vector<TableColumn> columns;
    std::vector<std::vector<TableCell>> rows;
    bool simulated = false;

    /// With no rows, and for people alone.
    static Table titled(const std::vector<std::string>& titles);

    /// Those of these columns that it has, in this order.
    Table only(const std::vector<std::string>& keys) const;

    /// For people, with at most so many decimals.
    Table rounded(int decimals) const;

    /// A row for each estimate, with the key of its column under "metric" and its mean under `meanKey`.
    Table stacked(const std::string& meanKey) const;
};

/// What stands beside an estimate's mean.
enum class Uncertainty { Deviation, Interval, Both };

/// What people read: the titles, then a list of texts for each row. `gap` stands before an interval.
std::vector<std::vector<std::string>> shownRows(const Table& table, Uncertainty uncertainty = Uncertainty::Interval,
                                                const std::string& gap = " ");

/// A number to `decimals` places, or a dash for NaN.
std::string decimalText(double value, int decimals);

}  // namespace cohortex
