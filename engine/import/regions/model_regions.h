#pragma once

#include "engine/cohort/atlas.h"

namespace cohortex {

/// For each of a model's regions, its place among the regions of a new scan. Throws Error with the cause if they do
/// not match.
std::vector<int> placesInScans(const Atlas& model, const Atlas& scans);

}  // namespace cohortex
