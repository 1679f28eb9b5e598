#pragma once

#include "engine/cohort/atlas.h"
#include "engine/import/scans/read_scans.h"

#include <optional>
#include <string>
#include <vector>

namespace cohortex {

/// The label that a header such as "#10", "10" or AFNI's "Mean_10" gives.
std::optional<int> labelInName(const std::string& name);

/// For each of the atlas's regions, its place among the names, or -1. They are compared as names, and else as labels.
std::vector<int> placesOfRegions(const Atlas& atlas, const std::vector<std::string>& names);

/// Gives every scan the regions that most have, in their order, and returns their names, which may be none.
/// Throws Error with both sizes for a scan that differs and has no names to align it by.
std::vector<std::string> alignScans(std::vector<LoadedScan>& scans);

/// Rearranges every scan as rearrangedScan() does.
void rearrangeScans(std::vector<LoadedScan>& scans, const std::vector<int>& places);

}  // namespace cohortex
