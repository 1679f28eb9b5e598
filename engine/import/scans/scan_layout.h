#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/job.h"
#include "engine/import/scans/raw_scan.h"

#include <set>
#include <string>
#include <vector>

namespace cohortex {

/// What a cohort's files hold, decided once for all of them.
struct ScanLayout {
    ScanForm form = ScanForm::Matrix;
    bool regionsInRows = false;
    int regions = 0;            ///< In most files.
    std::string note;           ///< What was decided, and from what.
    bool tablesBeside = false;  ///< Which may mark volumes of a series.
};

/// Reads a few of the scans. `atlasSizes` are the numbers of regions that an atlas or a side file leads one to expect.
/// Throws Ambiguity if nothing tells.
ScanLayout decideLayout(const std::vector<ScanEntry>& entries, const Recipe& recipe, const std::set<int>& atlasSizes,
                        const Job& job);

/// False for no names, and for those that only count the columns: "0, 1, 2" or "X1, X2, X3".
bool namesRegions(const std::vector<std::string>& names);

}  // namespace cohortex
