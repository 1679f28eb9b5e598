#pragma once

#include "engine/cohort/cohort.h"

#include <optional>

namespace cohortex {

/// The mean connectivity of one group, or of everyone.
Matrix groupMean(const Cohort& cohort, std::optional<int> group = {});

}  // namespace cohortex
