#pragma once

#include "engine/core/job.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/subjects/enrolment.h"

namespace cohortex {

/// Reads the enrolled subjects' scans and gives them one scale and one atlas. Subjects whose scans hold nothing are
/// moved to the exclusions. Fills in the orientation and the scale that it infers.
void readEnrolledScans(Enrolment& enrolment, const RegionSources& regions, ImportOptions& options, const Job& job);

}  // namespace cohortex
