#pragma once

#include "engine/import/scans/read_scans.h"

namespace cohortex {

/// Decides for all the scans what their matrices hold, unless `asked` says, and turns Fisher z into r.
/// Throws Ambiguity if a few extreme values leave it open.
Scale settleScale(std::vector<LoadedScan>& scans, std::optional<Scale> asked, std::vector<Note>& notes);

bool exceedsCorrelations(const std::vector<LoadedScan>& scans);

}  // namespace cohortex
