#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/job.h"
#include "engine/import/import_options.h"

namespace cohortex {

/// Reads the files, or makes the demo. Throws Ambiguity, Error or UsageError with the cause; a failed import changes
/// nothing. Cohort::arguments spells out what was inferred.
Cohort importCohort(const ImportOptions& options, const Job& job);

}  // namespace cohortex
