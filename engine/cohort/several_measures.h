#pragma once

#include "engine/cohort/cohort.h"

// People who were scanned in several ways. Each measure is a cohort with its own regions and scale.
namespace cohortex {

/// Empty if the scans name none.
std::string shownMeasure(const Cohort& cohort);

/// Of all that the cohort holds, the shown one first. Empty if the scans name none.
Texts measureNames(const Cohort& cohort);

/// The names in `wanted`, which may have commas between them, or all if there are none.
/// Throws UsageError for one that is not available.
Texts chosenMeasures(const Texts& wanted, const Texts& available);

/// For an analysis of one measure. Throws Ambiguity if there are several and nobody has said which.
void requireChosenMeasure(const Cohort& cohort);

/// The first of these cohorts, with those of its scans that have a partner, of the same person and visit, in each of
/// the others. The rest are listed as excluded. Throws Error if nobody is left.
Cohort joinMeasures(std::vector<CohortPtr> measures);

/// Fills in Subject::otherScans, with the mean where a measure has other runs than the first. Throws Error if a scan
/// has no partner.
void pairScans(Cohort& cohort);

/// The same people, with the shown measure only.
Cohort shownMeasureAlone(Cohort cohort);

Exclusion lackOfMeasure(const std::string& id, const std::string& measure);

}  // namespace cohortex
