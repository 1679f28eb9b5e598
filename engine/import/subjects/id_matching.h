#pragma once

#include "engine/import/scans/raw_scan.h"

#include <string>
#include <vector>

namespace cohortex {

struct IdMatching {
    std::vector<int> rows;  ///< For each scan, the first row with its ID, or -1.
    int people = 0;         ///< Different IDs that were found.
    int exactLetters = 0;   ///< In the IDs that were found as the table spells them.
    Note rule;              ///< How they were found.
    std::string collision;  ///< Why the matching cannot be trusted; empty if it can.
};

/// Looks for each ID as a whole word in the scans' names or their folders' names: as it is spelled, and else without
/// regard to case, punctuation, leading zeros and "sub-".
IdMatching matchIds(const std::vector<ScanEntry>& entries, const std::vector<std::string>& ids);

}  // namespace cohortex
