#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/job.h"
#include "engine/import/import_options.h"

#include <filesystem>
#include <vector>

namespace cohortex {

/// Reads unlabelled scans from files or folders as a cohort of one group, with exactly the regions of `atlas` in its
/// order; a subject's ID is its file's name. Throws Error with the cause if the regions do not match.
/// `options` may settle ambiguities, give a table of covariates, or describe the files' regions (atlas, regionNames)
/// when they have more than the model kept. Set its scale to "raw" for a model that was not trained on correlations.
Cohort importNewScans(const std::vector<std::filesystem::path>& paths, const Atlas& atlas, const ImportOptions& options,
                      const Job& job);

}  // namespace cohortex
