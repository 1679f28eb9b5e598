#pragma once

#include "engine/import/files/discovery.h"
#include "engine/import/scans/raw_scan.h"

// Which files are the subject table, and which of its columns hold the IDs and the groups. `names` is the scans'
// tableOfNames().
namespace cohortex {

/// Sets the recipe's table, and those to be joined to it, unless the scans' own file or folders give all there is.
/// Throws Ambiguity if several have groups.
void findTables(const ScanSource& source, const ColumnTable& names, const Discovery& discovery, Recipe& recipe);

/// The column whose values are found in the most scans' names, and of those the most exactly.
std::optional<int> bestIdColumn(const ColumnTable& table, const std::vector<ScanEntry>& entries);

/// The name of the column of groups, in the table or in `names`. Throws Ambiguity if it takes a choice among several,
/// and UsageError if there is none.
std::string inferredLabelColumn(const ColumnTable& table, const ColumnTable& names);

}  // namespace cohortex
