#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/raw_scan.h"
#include "engine/io/array_file.h"

#include <filesystem>
#include <optional>
#include <vector>

// Finds the scans among the variables of a NumPy, MATLAB or CIFTI file.
namespace cohortex {

/// As readArrays() gives them, less what CONN stores among its regions' time series.
std::vector<NamedArray> readVariables(const std::filesystem::path& file);

/// The file's one scan, or its rows of edges. Throws Ambiguity if several variables could be meant.
RawScan scanOfArrays(const std::vector<NamedArray>& arrays, const std::filesystem::path& file, const Recipe& recipe);

/// How many files a cohort has. Many are likely a person's each, and a few a group's.
enum class FileCount { One, Few, Many };

/// A source for each stack that is meant, or for each of its bands or visits. In a cohort of one file, each variable
/// may be a scan. Empty if the file has none of these.
std::vector<ScanSource> stacksOfArrays(std::vector<NamedArray> arrays, const std::filesystem::path& file,
                                       const Recipe& recipe, FileCount files);

/// False if the variables that could be meant are only vectors, such as one of ages.
bool holdsMatrices(const std::vector<NamedArray>& arrays, const Recipe& recipe);

/// Null if there is none.
const NamedArray* variableNamed(const std::vector<NamedArray>& arrays, const std::string& name);

/// From three columns, or a cell for each region.
std::vector<Position> positionsOf(const NamedArray& array);

}  // namespace cohortex
