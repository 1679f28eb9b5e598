#pragma once

#include "engine/import/files/discovery.h"
#include "engine/import/subjects/scan_list.h"

namespace cohortex {

enum class UnexplainedPaths { Ask, Ignore };

/// Lists the scans that were found, as the recipe's patterns, the conventions and the subject table explain them. Fills
/// in the options that it infers: the table, its column of IDs, the way of matching, and groups and sites that the
/// paths give. A question about the paths is left in the list; any other is thrown.
ScanList draftScanList(ScanSource source, const Discovery& discovery, Recipe& recipe, UnexplainedPaths unexplained);

}  // namespace cohortex
