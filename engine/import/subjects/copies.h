#pragma once

#include "engine/cohort/cohort.h"

#include <array>

namespace cohortex {

/// Pairs of subjects whose scans are equal, or far closer to each other than to their next nearest, as one scan is
/// when it has been rounded or processed again. The pairs are in order, and link all copies of a scan.
std::vector<std::array<int, 2>> copiesOfScans(const Cohort& cohort);

}  // namespace cohortex
