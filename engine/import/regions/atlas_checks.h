#pragma once

#include "engine/cohort/cohort.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/scans/one_kind.h"

#include <string>
#include <vector>

namespace cohortex {

/// Signs that the atlas is not the scans' own: left names at positive x, or mirror regions that do not correlate.
std::vector<Note> atlasWarnings(const Cohort& cohort);

/// Decides whether regions that are taken in order are those of the atlas that `option` names, and notes why. `mean` is
/// the scans' mean correlations, or empty. Throws Ambiguity if another atlas or order fits far better, or none is
/// meant.
void settleOrder(AtlasChoice& choice, const std::string& option, const Matrix& mean);

struct AtlasMisfit {
    std::string finding;   ///< A sentence; empty if the scans can be in the atlas's order, or share too little to tell.
    bool certain = false;  ///< Another order shows in them.
};
AtlasMisfit atlasMisfit(const Atlas& atlas, const MeanPattern& scans);

/// A sentence for the subjects that lack regions, and one for those that lack single connections.
std::vector<Note> missingValueNotes(const Cohort& cohort);

}  // namespace cohortex
