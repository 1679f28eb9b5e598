#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/job.h"

#include <filesystem>

namespace cohortex {

/// Writes adjustedScans() as `folder`/ID.csv, and never over the cohort's own files. Returns a sentence on what it
/// wrote.
std::string writeAdjustedMatrices(const CohortPtr& cohort, const Texts& covariates, const std::filesystem::path& folder,
                                  bool overwrite, const Job& job);

}  // namespace cohortex
