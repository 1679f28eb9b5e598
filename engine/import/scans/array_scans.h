#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/raw_scan.h"
#include "engine/io/array_file.h"

#include <filesystem>
#include <optional>
#include <vector>

// Finds the scans among the variables of a NumPy, MATLAB or CIFTI file.
namespace cohortex {

/// The file's one scan, or its rows of edges. Throws Ambiguity if several variables could be meant.
RawScan scanOfArrays(const std::vector<NamedArray>& arrays, const std::filesystem::path& file, const Recipe& recipe);

/// The scans of a three-dimensional array, a cell array, or a variable per subject; nothing if the file has none of
/// these.
std::optional<ScanSource> stackOfArrays(std::vector<NamedArray> arrays, const std::filesystem::path& file,
                                        const Recipe& recipe);

/// The variables that have one value per scan, as a table.
std::optional<ColumnTable> tableOfArrays(const std::vector<NamedArray>& arrays, const std::filesystem::path& file,
                                         std::size_t scans);

}  // namespace cohortex
