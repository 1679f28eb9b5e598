#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/recipe.h"
#include "engine/core/job.h"

namespace cohortex {

/// Reads the files, or makes the demo. Throws Ambiguity, Error or UsageError with the cause; a failed import changes
/// nothing.
Cohort importCohort(const Recipe& recipe, const Job& job);

}  // namespace cohortex
