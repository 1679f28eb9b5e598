#pragma once

#include "engine/import/subjects/scan_list.h"

namespace cohortex {

/// A part of the IDs that sorts the people into a few sets, and comes first or is not needed to tell anybody apart. Of
/// the fields that repeat it, as a BIDS folder does, this is the first; null if there is none.
const PathField* sitesInIds(const PathFields& fields);

/// Takes that part for the site, where nothing else gives one. To adjust for it does no harm unless it goes with the
/// groups. Then only the user knows whether it is a site or a finer diagnosis, and it throws Ambiguity.
void takeSitesInIds(ScanList& list, Recipe& recipe);

}  // namespace cohortex
