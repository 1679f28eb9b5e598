#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/raw_scan.h"

namespace cohortex {

/// The scans of a table that has everybody's time series or matrix, one below the other, beside a column of IDs. The
/// columns that seldom change from row to row describe the scans. Nothing for any other text.
std::optional<ScanSource> readTallTable(const std::shared_ptr<const DelimitedText>& text, const Recipe& recipe);

}  // namespace cohortex
