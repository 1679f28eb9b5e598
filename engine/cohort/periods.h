#pragma once

#include "engine/cohort/variables.h"

namespace cohortex {

constexpr const char* kPeriod = "period";

/// Whether it varies, and is the same for everybody at one visit.
bool tellsVisit(const Cohort& cohort, const Variable& variable);

/// Where people had their visits in different orders, as in a cross-over named by treatment: each scan's period or, in
/// an analysis of change, 1 or -1 for its direction in time. It comes from a column of periods, of dates, or of
/// sequences such as "drug-placebo". Nothing if none shows that the orders differ.
std::optional<Variable> periodVariable(const Cohort& cohort);

/// When each scan was taken, if the effect varies within people: the period, and then the visit unless that is the
/// effect. For a change it is its direction in time. The effect would otherwise go with whatever changes with time.
std::vector<Variable> occasionVariables(const Cohort& cohort, const Variable& effect);

}  // namespace cohortex
