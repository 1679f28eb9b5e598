#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/job.h"

#include <filesystem>

namespace cohortex {

/// Writes each subject's matrix as `folder`/ID.csv, with no header and "nan" for a missing connection; a simulated
/// cohort also gets SIMULATED.txt. Throws Error, having written nothing, if a file with other contents is in the way
/// and not to be overwritten.
void exportMatrices(const Cohort& cohort, const std::filesystem::path& folder, bool overwrite, const Job& job);

}  // namespace cohortex
