#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// Fills every subject's covariates from the table's columns, as the cohort's recipe names them. A column that the
/// target comes from is left out, so nothing that is built from covariates can hold the target.
/// Throws UsageError for an unknown column.
void assignCovariates(Cohort& cohort);

}  // namespace cohortex
