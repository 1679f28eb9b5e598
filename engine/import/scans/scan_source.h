#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/job.h"
#include "engine/import/files/discovery.h"
#include "engine/import/preprocess/label_volume.h"
#include "engine/import/scans/raw_scan.h"

#include <filesystem>
#include <vector>

namespace cohortex {

/// What to make of a lone table of numbers that could be one time series or many rows of edges.
enum class LoneFile { Cohort, Scan };

/// The scans of the files: one in each, or those of a stack. Only stacks are read here. `recipe` must outlive the
/// result. `labels` stands in for the recipe's atlas when images are read.
ScanSource openScans(const std::vector<std::filesystem::path>& files, const Discovery& discovery, const Recipe& recipe,
                     LoneFile lone, const Job& job, const std::shared_ptr<const LabelVolume>& labels = nullptr);

}  // namespace cohortex
