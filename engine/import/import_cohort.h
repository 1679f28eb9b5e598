#pragma once

#include "engine/cohort/cohort.h"
#include "engine/jobs/job.h"

namespace cohortex {

struct ImportOptions;

/// Throws Error or UsageError with the cause; a failed import changes nothing.
Cohort importCohort(const ImportOptions& options, const Job& job);

}  // namespace cohortex
