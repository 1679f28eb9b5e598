#pragma once

#include "engine/import/scans/read_scans.h"
#include <map>

namespace cohortex {

/// The scans of each group, or of each site.
struct ScanSplit {
    std::string column;
    std::map<std::string, std::vector<int>> scans;
};

/// How some matrices differ from the others in scale, sparsity or sign, as a sentence that names both sets; empty if
/// they agree.
std::string differenceInValues(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits);

/// The same for a group or site whose regions seem to be in another order. The scans have one size.
std::string differenceInOrder(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits);

/// The mean matrix of some scans, and how well the means of two halves of them correlate.
struct MeanPattern {
    Matrix mean;
    double reliability = 0;
};

MeanPattern meanPattern(const std::vector<LoadedScan>& scans, const std::vector<int>& members);

}  // namespace cohortex
