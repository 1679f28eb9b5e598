#pragma once

#include "engine/cohort/scan.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

/// Whether this kind of connectivity depends on one scan alone, so that it cannot leak and is made only once.
bool dependsOnOneScan(Connectivity kind);

/// The scan's edge vector of such a kind, with NaN where a connection is missing. `edges` may take only
/// the triangle's whole rows from `firstRegion` on.
void writeOwnEdges(const Scan& scan, const InputSettings& options, Eigen::Ref<RowVector> edges, int firstRegion = 0);

}  // namespace cohortex
