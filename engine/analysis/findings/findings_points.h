#pragma once

#include "engine/analysis/findings/findings.h"
#include "engine/analysis/statistics/verdict_point.h"

namespace cohortex {

/// Whether anything was found, whether it repeats, and how large it is. They claim what findingsSentence() claims.
std::vector<VerdictPoint> findingsPoints(const Findings& findings);

}  // namespace cohortex
