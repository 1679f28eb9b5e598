#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// An ID without the words that name a session or a run: "sub-01" for "sub-01_ses-2".
std::string withoutVisit(const std::string& id);

/// Gives the same unit to the scans of one person or family and to copies of one scan, and says so. Fills in the
/// column of families if it finds one.
void assignUnits(Cohort& cohort, Source& source);

}  // namespace cohortex
