#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/job.h"

namespace cohortex {

/// Writes the scan list that an import would read, for the user to correct. Where the import would ask a question, it
/// is a guess. Throws Error if the file exists, unless it is a scan list and may be replaced.
void writeScanList(const Recipe& recipe, const std::filesystem::path& file, bool replace, const Job& job);

}  // namespace cohortex
