#pragma once

#include "engine/cohort/networks.h"
#include "ui/figures/figure.h"

#include <functional>

namespace cohortex {

/// Reorders a regions x regions heat map by each region's block, with lines between the blocks and their names on both
/// axes. Returns the region in each row.
std::vector<int> orderInBlocks(Figure& figure, const std::vector<int>& blocks, const std::function<QString(int)>& name);

/// The same, by network.
std::vector<int> orderByNetwork(Figure& figure, const std::vector<RegionNetwork>& networks);

/// A heat map of networks x networks: the mean of `values` (regions x regions) over the pairs of regions in each.
Figure networkMeansFigure(const Matrix& values, const std::vector<RegionNetwork>& networks);

/// Makes the figure's heat map one of networks x networks, with empty cells. Returns the cell of each pair.
std::vector<QPoint> layOutNetworkPairs(Figure& figure, const std::vector<std::array<CanonicalNetwork, 2>>& pairs);

}  // namespace cohortex
