#pragma once

#include "engine/cohort/networks.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// Reorders a regions x regions heat map by network, with lines between the networks and their names on both axes.
/// Returns the region in each row.
std::vector<int> orderByNetwork(Figure& figure, const std::vector<RegionNetwork>& networks);

/// A heat map of networks x networks: the mean of `values` (regions x regions) over the pairs of regions in each.
Figure networkMeansFigure(const Matrix& values, const std::vector<RegionNetwork>& networks);

}  // namespace cohortex
