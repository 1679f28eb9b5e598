#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/job.h"

namespace cohortex {

/// The scans that have these covariates, less what the covariates add to each connection, about the same means.
/// Quantities may act along curves, and correlations are adjusted in Fisher z. The groups play no part, so no label
/// leaks into a scan. Throws UsageError for an unknown name or the target's, and Error if too few scans are left.
Cohort adjustedScans(const CohortPtr& cohort, const Texts& covariates, const Job& job);

}  // namespace cohortex
