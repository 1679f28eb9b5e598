#pragma once

#include "engine/core/ambiguity.h"
#include "engine/import/files/discovery.h"
#include "engine/import/files/path_fields.h"
#include "engine/import/scans/raw_scan.h"

// Which files are the subject table, and which of its columns hold the IDs and the groups.
namespace cohortex {

/// Sets the recipe's table, and those to be joined to it, unless the scans' own file or their paths give all there is.
/// `people` is how many the paths suggest. Returns why it was chosen. Throws Ambiguity if several tables have groups
/// for the same people.
Note findTables(const ScanSource& source, const PathFields& fields, int people, const Discovery& discovery,
                Recipe& recipe);

/// Those of the files that have a usual name for a subject table, or a column of groups; BIDS's participants.tsv first.
Texts likelyTables(const std::vector<std::filesystem::path>& files);

/// How many IDs of its best column are in the names.
int mostPeopleFound(const ColumnTable& table, const Texts& names);

/// The column whose values are found in the most scans' names, and of those the most exactly. Throws Ambiguity if
/// another matches nearly as many in another way.
std::optional<int> onlyIdColumn(const ColumnTable& table, const Texts& names);

/// The columns of which most cells are in the names, for a table in which onlyIdColumn() finds none.
std::vector<Ambiguity::Choice> columnsOfNumbersIn(const ColumnTable& table, const Texts& names);

/// The name of the column of groups, where none has a usual name. Throws Ambiguity if it takes a choice among several,
/// and UsageError if there is none.
std::string inferredLabelColumn(const ColumnTable& table);

}  // namespace cohortex
