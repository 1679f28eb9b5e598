#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/record.h"
#include "engine/core/table.h"

namespace cohortex {

/// A paper's Table 1: the covariates and these columns by group, with a test of each. A person counts once.
/// Throws UsageError for an unknown column.
Table participantsTable(const Cohort& cohort, const Texts& columns);
std::string participantsCaption(const Cohort& cohort);

}  // namespace cohortex
