#pragma once

#include "engine/import/scans/read_scans.h"
#include <map>

namespace cohortex {

/// The scans of each group, or of each site.
struct ScanSplit {
    std::string column;
    std::map<std::string, std::vector<int>> scans;
};

/// How some scans differ from the others.
struct KindDifference {
    std::string finding;   ///< A sentence that names both sets; empty if all agree.
    std::vector<int> odd;  ///< The smaller set.
};

/// In scale, sparsity or sign, among scans of one size. If the scale is `known`, values beyond 1 tell nothing.
KindDifference differenceInValues(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits,
                                  bool known);

/// A group or site whose regions seem to be in another order.
KindDifference differenceInOrder(const std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits);

/// The mean matrix of some scans, and how well the means of two halves of them correlate.
struct MeanPattern {
    Matrix mean;
    double reliability = 0;
};

MeanPattern meanPattern(const std::vector<LoadedScan>& scans, const std::vector<int>& members);

}  // namespace cohortex
