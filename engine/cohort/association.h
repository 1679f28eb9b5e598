#pragma once

#include "engine/cohort/variables.h"

// The tests behind findConfounds(), for any variable.
namespace cohortex {

/// One scan of each person for whom the variable is known.
std::vector<int> peopleKnown(const Cohort& cohort, const Variable& variable);

/// Of the variable's relation with the groups, or with the score.
double associationP(const Cohort& cohort, const Variable& variable);

}  // namespace cohortex
