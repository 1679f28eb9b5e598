#pragma once

#include "engine/import/scans/read_scans.h"
#include "engine/import/thresholds.h"

namespace cohortex {

/// What one matrix's connections are like, apart from those that are missing.
struct ValueProfile {
    int edges = 0;
    int zeros = 0;
    int negative = 0;
    int beyondOne = 0;
    int beyondThree = 0;  ///< The z of r = 0.995, which few connections pass.
    bool whole = true;
    double total = 0;  ///< Of their sizes.
    float largest = 0;
    int row = 0;  ///< Of the largest.
    int column = 0;
};

std::vector<ValueProfile> profilesOf(const std::vector<LoadedScan>& scans);

}  // namespace cohortex
