#pragma once

#include "engine/cohort/cohort.h"
#include "engine/import/scans/one_kind.h"

#include <string>
#include <vector>

namespace cohortex {

/// Signs that the atlas is not the scans' own: left names at positive x, or mirror regions that do not correlate.
std::vector<Note> atlasWarnings(const Cohort& cohort);

/// Why the scans cannot be in the atlas's order, as a sentence; empty if they can, or share too little to tell.
std::string atlasMisfit(const Atlas& atlas, const MeanPattern& scans);

/// A sentence for the subjects that lack regions, and one for those that lack single connections.
std::vector<Note> missingValueNotes(const Cohort& cohort);

}  // namespace cohortex
