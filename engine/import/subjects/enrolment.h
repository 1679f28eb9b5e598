#pragma once

#include "engine/import/subjects/pairing.h"

#include <string>
#include <vector>

namespace cohortex {

/// Who takes part, settled before any scan is read.
struct Enrolment {
    Cohort cohort;                   ///< With its subjects in order of their IDs, but with no scans or groups yet.
    std::vector<ScanEntry> entries;  ///< One per subject.
};

/// Lists whoever lacks a row, a scan or a label, or is filtered out. Fills in the columns of covariates that it infers.
Enrolment enrolSubjects(const ScanSource& source, const Pairing& pairing, Recipe& recipe);

}  // namespace cohortex
