#pragma once

#include "engine/core/ambiguity.h"
#include "engine/import/scans/raw_scan.h"

namespace cohortex {

/// What the scans' paths tell, with a row per scan: "id", then those of "folder", "subfolder", "prefix" and "suffix"
/// that part them into a few sets. Folders of people and of sessions make no column.
ColumnTable tableOfNames(const std::vector<ScanEntry>& entries);

/// The column of that table whose values are evidently sites, or evidently groups.
std::optional<int> evidentSites(const ColumnTable& names);
std::optional<int> evidentGroups(const ColumnTable& names);

/// The columns that could hold the groups, as answers to --label: the evident one, else the folders, else the words.
std::vector<Ambiguity::Choice> possibleGroups(const ColumnTable& names);

}  // namespace cohortex
