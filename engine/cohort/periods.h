#pragma once

#include "engine/cohort/variables.h"

namespace cohortex {

constexpr const char* kPeriod = "period";

/// Whether the import has made a cross-over's periods its visits, while the column "visit" still names the treatments.
bool visitColumnHoldsConditions(const Cohort& cohort);

/// Where people had their visits in different orders, as in a cross-over named by treatment: each scan's period or, in
/// an analysis of change, 1 or -1 for its direction in time. It comes from a column of periods, of dates, or of
/// sequences such as "drug-placebo". Nothing if none shows that the orders differ.
std::optional<Variable> periodVariable(const Cohort& cohort);

}  // namespace cohortex
