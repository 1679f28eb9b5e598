#pragma once

#include "engine/core/job.h"
#include "engine/import/subjects/scan_list.h"

namespace cohortex {

/// Who takes part, settled before any scan is read.
struct Enrolment {
    Cohort cohort;                   ///< With its subjects in order of their IDs, but with no scans or groups yet.
    std::vector<ScanEntry> entries;  ///< One per subject.
};

/// Keeps the scans of the recipe's measure. Throws the list's question if it has one, and Ambiguity if the recipe
/// names none of several measures.
void keepOneMeasure(ScanList& list, const Recipe& recipe);

/// Lists whoever lacks a row, a scan or a label, or is filtered out. Fills in the columns of groups and covariates
/// that it infers.
Enrolment enrolSubjects(ScanList list, Recipe& recipe);

}  // namespace cohortex
