#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// Keeps sets of one person from each group, who agree in the classes among `names` and are close in the measures, and
/// lists the others as excluded. No connection has a say. An entry may hold several names, separated by commas.
/// Throws UsageError for an unknown name, and Error if hardly anybody matches.
void keepMatchedSubjects(Cohort& cohort, const Texts& names);

}  // namespace cohortex
