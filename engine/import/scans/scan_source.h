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

/// The scans of the files: one in each, or those of stacks. Only stacks are read here, and only their entries have
/// readers yet.
ScanSource findScans(const std::vector<std::filesystem::path>& files, const Discovery& discovery, const Recipe& recipe,
                     LoneFile lone, const Job& job);

/// For a scan of a stack that has no IDs, counted from 1.
std::string nameOfPlace(int place);

/// Gives a reader to each entry that lacks one, by its file, variable and index. Lists of edges get the regions of
/// them all. `labels` stands in for the recipe's atlas when images are read. Returns the stacks that it had to open.
std::vector<InputFile> attachReaders(const std::vector<ScanEntry*>& entries, const Recipe& recipe, const Job& job,
                                     const std::shared_ptr<const LabelVolume>& labels = nullptr);

}  // namespace cohortex
