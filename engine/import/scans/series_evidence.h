#pragma once

#include "engine/import/scans/raw_scan.h"

namespace cohortex {

/// Whether time runs along the rows, if the values change smoothly along one axis only.
std::optional<bool> timeRunsAlongRows(const std::vector<RawScan>& probes);

/// Why the rectangles are tables of measures, such as regional volumes, and no time series; empty if nothing says so.
std::string doubtAboutSeries(const std::vector<RawScan>& probes);

}  // namespace cohortex
