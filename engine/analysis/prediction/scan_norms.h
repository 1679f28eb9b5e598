#pragma once

#include "engine/cohort/scan.h"

#include <span>
#include <vector>

namespace cohortex {

constexpr int kSignatureSums = 8;

/// What the training scans looked like, against which a new one is checked.
struct ScanNorms {
    Matrix mean;
    std::vector<double> distances;   ///< Of each scan from the mean: the root mean square over its connections.
    std::vector<double> mismatches;  ///< 1 less each scan's correlation with the mean, across its connections.
    int shortestScan = 0;            ///< In time points; 0 if only matrices were given.
    /// A few sums for each scan, which recognise it even when rounded. A model of format 1 has none.
    Matrix signatures;
};

ScanNorms measureNorms(std::span<const Observation> observations);

/// A sentence for each reason to doubt the scan's score; none for a scan like the training scans.
std::vector<std::string> unusualFeatures(const ScanNorms& norms, const Scan& scan);

/// The index of the training scan that this one repeats, or -1.
int repeatedScan(const ScanNorms& norms, const Scan& scan);

}  // namespace cohortex
