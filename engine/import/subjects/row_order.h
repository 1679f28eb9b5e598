#pragma once

#include "engine/import/files/path_fields.h"
#include "engine/io/text/column_table.h"

#include <optional>

namespace cohortex {

struct RowOrder {
    std::vector<int> rows;  ///< Of each scan.
    bool certain = true;    ///< False if it rests on the alphabetical order of folders or stacks.
};

/// Scans follow a table's rows only within their folder or stack, since nothing says which of those comes first. A
/// column that has their names tells which rows are whose, and so do the sizes of the groups. `places` gives each scan
/// a number below the table's length, which a person's scans may share.
RowOrder rowsInOrder(const std::vector<int>& places, const PathFields& fields, const ColumnTable& table,
                     std::optional<int> label);

}  // namespace cohortex
