#pragma once

#include "engine/analysis/findings/request.h"
#include "engine/cohort/variables.h"

namespace cohortex {

/// As an effect, in a cohort that analyses a change: whether its mean is 0.
constexpr const char* kMeanChange = "change";

/// The target, a covariate, a column or the mean connectivity. Throws UsageError with the nearest name.
Variable findTerm(const Cohort& cohort, const std::string& name);

/// The same, but numbered classes are tested as a quantity if there are three or more, and in an analysis of change
/// a column stands for its change.
Variable effectTerm(const Cohort& cohort, const std::string& given);

/// The contrast's reference side as one class and its positive side as another. The other classes become unknown.
/// Throws UsageError unless it names different classes of the variable.
Variable contrastTerm(const Variable& variable, const Contrast& contrast);

/// The product of two centred variables. Throws UsageError if one has more than two classes.
Variable interactionTerm(const Variable& first, const Variable& second);

/// All that could be tested or adjusted for: the target, kMeanChange, the covariates, the table's other columns, then
/// the mean connectivity.
Texts testableNames(const Cohort& cohort);

}  // namespace cohortex
