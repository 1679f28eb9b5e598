#pragma once

#include "engine/import/subjects/scan_list.h"

namespace cohortex {

/// Gives each visit one spelling, takes the visits from a column where nothing else has named them, and puts them in
/// order. An order that the table's dates or ages show goes into the recipe.
void settleVisits(ScanList& list, Recipe& recipe);

}  // namespace cohortex
