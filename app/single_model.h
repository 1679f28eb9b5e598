#pragma once

#include "app/command.h"
#include "engine/analysis/study/study_plan.h"
#include "engine/cohort/cohort.h"

// For the commands that look inside one method's model.
namespace cohortex {

/// The plan with its first method alone; it says so if more were named.
StudyPlan readSingleMethodPlan(const Arguments& arguments);

/// The positions of the subjects that a repeatable option names by ID. Throws UsageError with the nearest ID.
std::vector<int> namedSubjects(const Arguments& arguments, const std::string& option, const Cohort& cohort);

}  // namespace cohortex
