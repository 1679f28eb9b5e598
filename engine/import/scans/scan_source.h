#pragma once

#include "engine/core/job.h"
#include "engine/import/files/discovery.h"
#include "engine/import/import_options.h"
#include "engine/import/scans/raw_scan.h"

#include <filesystem>
#include <vector>

namespace cohortex {

/// What to make of a lone table of numbers that could be one time series or many rows of edges.
enum class LoneFile { Cohort, Scan };

/// The scans of the files: one in each, or those of a stack. Only stacks are read here. `options` must outlive the
/// result.
ScanSource openScans(const std::vector<std::filesystem::path>& files, const Discovery& discovery,
                     const ImportOptions& options, LoneFile lone, const Job& job);

}  // namespace cohortex
