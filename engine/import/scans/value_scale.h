#pragma once

#include "engine/import/scans/read_scans.h"

namespace cohortex {

/// Where the diagonals tell files of r from files of Fisher z, converts the latter and returns true.
bool reconcileScales(std::vector<LoadedScan>& scans);

/// Decides for all the scans what their matrices hold, unless `asked` says, and turns Fisher z into r.
/// Throws Ambiguity if the values allow several readings.
Scale settleScale(std::vector<LoadedScan>& scans, std::optional<Scale> asked, std::vector<Note>& notes);

bool exceedsCorrelations(const std::vector<LoadedScan>& scans);

}  // namespace cohortex
