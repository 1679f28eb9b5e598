#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/array_scans.h"

// What one file holds: a scan, or stacks of them.
namespace cohortex {

/// Of a text file, a workbook or a file of arrays. A vector of edges becomes its matrix.
RawScan readScanFile(const std::filesystem::path& file, const Recipe& recipe);

/// Each is a scan of every file. The one that is empty leaves the choice to the file's contents.
Texts variablesReadTogether(const Recipe& recipe);

/// Empty for a file of one scan. `expected` says that a table of numbers is more likely rows of edges than a series.
std::vector<ScanSource> readStacks(const std::filesystem::path& file, bool expected, FileCount files,
                                   const Recipe& recipe);

}  // namespace cohortex
