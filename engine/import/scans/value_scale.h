#pragma once

#include "engine/import/scans/one_kind.h"
#include "engine/import/scans/read_scans.h"

namespace cohortex {

/// Where the diagonals tell files of r from files of Fisher z, converts the latter and returns true.
bool reconcileScales(std::vector<LoadedScan>& scans);

/// True if every scan's format or diagonal tells that it holds no r.
bool statesScale(const std::vector<LoadedScan>& scans);

/// Scans with values far beyond 1 where others have none, as a slip of the hand or a mix of r and Fisher z leaves.
KindDifference strayValues(const std::vector<LoadedScan>& scans);

/// Decides for all the scans what their matrices hold, unless `asked` says, and turns Fisher z into r.
/// Throws Ambiguity if the values allow several readings.
Scale settleScale(std::vector<LoadedScan>& scans, std::optional<Scale> asked, std::vector<Note>& notes);

bool exceedsCorrelations(const std::vector<LoadedScan>& scans);

}  // namespace cohortex
