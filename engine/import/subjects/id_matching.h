#pragma once

#include "engine/import/files/path_fields.h"
#include "engine/import/scans/raw_scan.h"

#include <string>
#include <vector>

namespace cohortex {

struct IdMatching {
    std::vector<int> rows;  ///< For each scan, the first row with its ID, or -1.
    int people = 0;         ///< Different IDs that were found.
    int exactLetters = 0;   ///< In the IDs that were found as the table spells them.
    Note rule;              ///< How they were found.
    std::size_t level = 0;  ///< Of the names that hold them: 0 for the scans' own, 1 for their folders, and so on.
    std::vector<IdPlace> places;  ///< In those names.
    std::string collision;        ///< Why the matching cannot be trusted; empty if it can.
};

/// Looks for each ID as a whole word in the scans' names or their folders' names: as it is spelled, and else without
/// regard to case, punctuation, leading zeros and "sub-".
IdMatching matchIds(const std::vector<ScanEntry>& entries, const std::vector<std::string>& ids);

}  // namespace cohortex
