#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// Gives the same unit to the scans of one person or family and to copies of one scan, and says so. Fills in the
/// column of families if it finds one.
void assignUnits(Cohort& cohort, Source& source);

}  // namespace cohortex
