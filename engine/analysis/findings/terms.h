#pragma once

#include "engine/cohort/variables.h"

namespace cohortex {

/// The target, a covariate or a column. Throws UsageError with the nearest name.
Variable findTerm(const Cohort& cohort, const std::string& name);

/// The same, but numbered classes are tested as a quantity if there are three or more.
Variable effectTerm(const Cohort& cohort, const std::string& name);

/// All that could be tested or adjusted for: the target, the covariates, then the table's other columns.
Texts testableNames(const Cohort& cohort);

}  // namespace cohortex
