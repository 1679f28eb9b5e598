#pragma once

#include "engine/analysis/findings/request.h"
#include "engine/cohort/variables.h"

namespace cohortex {

/// The target, a covariate, a column or the mean connectivity. Throws UsageError with the nearest name.
Variable findTerm(const Cohort& cohort, const std::string& name);

/// The same, but numbered classes are tested as a quantity if there are three or more.
Variable effectTerm(const Cohort& cohort, const std::string& name);

/// The contrast's reference side as one class and its positive side as another. The other classes become unknown.
/// Throws UsageError unless it names different classes of the variable.
Variable contrastTerm(const Variable& variable, const Contrast& contrast);

/// The product of two centred variables. Throws UsageError if one has more than two classes.
Variable interactionTerm(const Variable& first, const Variable& second);

/// All that could be tested or adjusted for: the target, the covariates, the table's other columns, then the
/// mean connectivity.
Texts testableNames(const Cohort& cohort);

}  // namespace cohortex
