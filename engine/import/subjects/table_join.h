#pragma once

#include "engine/cohort/recipe.h"
#include "engine/io/text/column_table.h"

namespace cohortex {

/// Adds another table's columns to the rows whose `ids` it has, and blanks to the others. A table of the same columns
/// and other people adds its rows. Throws Error if it has no such IDs, has one twice, or contradicts a cell.
void joinTable(ColumnTable& table, const std::vector<std::string>& ids, const ColumnTable& other,
               const std::string& idColumn);

/// Cells go under the columns of their names; those that either table lacks are blank.
void appendRows(ColumnTable& table, const ColumnTable& other);

}  // namespace cohortex
