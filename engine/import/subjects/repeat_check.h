#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// A connectome tends to identify its owner. Warns if the scans of one person are hardly more alike than strangers', or
/// if supposed strangers pair off.
std::vector<Note> repeatWarnings(const Cohort& cohort);

}  // namespace cohortex
