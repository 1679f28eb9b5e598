#pragma once

#include "app/command.h"
#include "engine/analysis/findings/request.h"
#include "engine/cohort/cohort.h"

namespace cohortex {

/// --values, --focus and --focus-to: what is measured, for `findings` and `export`.
std::vector<Option> measureOptions();
TestedValues readTestedValues(const Arguments& arguments);
ConnectionFocus readFocus(const Arguments& arguments, const Cohort& cohort);

/// The names of --adjust.
Texts readAdjustment(const Arguments& arguments, const Cohort& cohort);

OptionGroup findingsOptions();
/// All that needs no cohort, so that wrong usage is refused before one is read.
FindingsRequest readFindingsRequest(const Arguments& arguments);
/// Adds the effect, the contrast, the covariates and the focus, whose names depend on the cohort.
void readFindingsNames(const Arguments& arguments, const Cohort& cohort, FindingsRequest& request);

}  // namespace cohortex
