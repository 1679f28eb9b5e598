#pragma once

#include "engine/import/scans/read_scans.h"

#include <string>
#include <vector>

namespace cohortex {

/// LoadedScan::scale where the diagonal is what Fisher's transform makes of 1. That decides nothing, but is pointed
/// out.
constexpr const char* kPerhapsFisherZ = "perhaps-fisher-z";

/// Decides for the whole cohort whether its matrices hold "r", "fisher-z" or "raw" values, unless `asked` says, and
/// turns Fisher z into r. Returns the scale. Throws Ambiguity if a few extreme values leave it open.
std::string settleScale(std::vector<LoadedScan>& scans, const std::string& asked, std::vector<std::string>& notes);

}  // namespace cohortex
