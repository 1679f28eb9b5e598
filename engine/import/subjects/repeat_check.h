#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// A connectome tends to identify its owner. Throws Ambiguity if a column, or a part of the IDs, shows supposed
/// strangers to be one person. Warns if they pair off otherwise, or if the scans of one person are hardly more alike
/// than strangers'.
std::vector<Note> checkWhoIsWho(const Cohort& cohort, const Source& source);

}  // namespace cohortex
