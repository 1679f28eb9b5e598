#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// True for the usual names of a control group, such as "HC" and "healthy".
bool namesControls(const std::string& group);
bool namesPatients(const std::string& group);

/// Sets the groups, in order of their names, from one label per subject. An empty `positive` is inferred and stated.
/// Throws Error with the counts unless there are two groups or more, and UsageError if `positive` is none of them.
void assignGroups(Cohort& cohort, const std::vector<std::string>& labels, const std::string& positive);

/// A bare code such as 1 would not read as a name.
std::string groupHeading(const std::string& group);

}  // namespace cohortex
