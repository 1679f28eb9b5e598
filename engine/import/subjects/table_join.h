#pragma once

#include "engine/cohort/recipe.h"
#include "engine/io/text/column_table.h"

namespace cohortex {

/// Says which of several files or sheets a row is from.
constexpr const char* kTableColumn = "table";

/// The one of that name, else one of a usual name, or the first of a table without a header.
std::optional<int> idColumnOf(const ColumnTable& table, const std::string& name);

/// True if they have the same columns, or share more than the one of IDs.
bool haveLikeColumns(const ColumnTable& table, const ColumnTable& other);

/// As where each site or group has a table of its own.
bool listDifferentPeople(const std::vector<ColumnTable>& tables, const std::string& idColumn);

/// All their rows. Those of several tables gain kTableColumn, which holds their `names`.
ColumnTable stackedTables(const std::vector<ColumnTable>& tables, const std::vector<std::string>& names);

/// Where `other` has a row for each visit, gives `table` rows for those visits too.
void addRowsOfVisits(ColumnTable& table, int id, const ColumnTable& other, const std::string& idColumn);

/// Adds another table's columns to the rows whose `ids` it has, and blanks to the others. Of several rows with one ID,
/// a column of visits that both tables have picks one. Throws Error if it has no such IDs, has one twice even so, or
/// contradicts a cell.
void joinTable(ColumnTable& table, const std::vector<std::string>& ids, const ColumnTable& other,
               const std::string& idColumn);

/// Adds a list of one column and no IDs by the order of the rows. Throws Error if it has another length, or if the
/// table's rows and its IDs are in different orders.
void joinList(ColumnTable& table, const ColumnTable& list, const std::string& idColumn);

void addTableColumn(ColumnTable& table, const std::string& name, const std::vector<std::string>& cells);

/// Cells go under the columns of their names or their roles; those that either table lacks are blank.
void appendRows(ColumnTable& table, const ColumnTable& other);

}  // namespace cohortex
