#pragma once

#include "engine/cohort/recipe.h"
#include "engine/io/text/column_table.h"

namespace cohortex {

/// Adds another table's columns to the rows whose `ids` it has, and blanks to the others. Throws Error if it has no
/// such IDs, has one twice, or contradicts a cell.
void joinTable(ColumnTable& table, const std::vector<std::string>& ids, const ColumnTable& other,
               const std::string& idColumn);

}  // namespace cohortex
