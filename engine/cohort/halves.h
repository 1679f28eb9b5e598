#pragma once

#include "engine/core/matrix.h"
#include <vector>

namespace cohortex {

/// Enough to measure how well a result replicates within a scan, whatever the size of the cohort.
constexpr int kMostHalvedScans = 64;

/// Whether this one of `count` scans is in the sample, which is spread evenly.
bool keepsHalves(int index, int count);

/// For Scan::halves, from time points x regions. Empty if the series is too short to halve.
std::vector<Matrix> halvesOf(const Eigen::MatrixXd& series);

}  // namespace cohortex
