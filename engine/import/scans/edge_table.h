#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/raw_scan.h"

#include <optional>

namespace cohortex {

/// A row per scan under a header that names its edges, beside columns such as ID and label; nothing if the header names
/// no edges. Headers that only count them ("V1", "V2"...) are taken beside a column of IDs, or if `expected` says that
/// the file holds many scans.
std::optional<ScanSource> readEdgeTable(const DelimitedText& text, bool expected, const Recipe& recipe);

/// A scan for each row of edges.
ScanSource scansOfRows(RawScan rows, const std::string& file, const Recipe& recipe);

}  // namespace cohortex
