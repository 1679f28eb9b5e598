#pragma once

#include "engine/import/subjects/scan_list.h"

namespace cohortex {

/// Those that the scans name, in the order in which they first appear. Throws the list's question if it has one, and
/// Error if only some scans name theirs.
Texts listedMeasures(const ScanList& list);

/// Keeps the scans of the first measure that the recipe chooses. A visit that has only others keeps its row, as one
/// with no scan does. Throws as listedMeasures() and chosenMeasures() do.
void keepOneMeasure(ScanList& list, const Recipe& recipe);

}  // namespace cohortex
