#pragma once

#include "engine/core/job.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/scans/read_scans.h"
#include "engine/import/subjects/enrolment.h"

namespace cohortex {

/// Reads the enrolled subjects' scans and gives them one scale and one atlas. Fills in the orientation and the scale
/// that it infers.
void readEnrolledScans(Enrolment& enrolment, const RegionSources& regions, Recipe& recipe, const Job& job);

/// Lists the scans' files among the cohort's inputs, and moves the subjects whose scans hold nothing to the exclusions.
/// Throws Error if nobody is left.
void takeStock(Cohort& cohort, std::vector<LoadedScan>& scans);

}  // namespace cohortex
