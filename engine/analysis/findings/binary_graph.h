#pragma once

#include "engine/analysis/findings/enhancer.h"

namespace cohortex {

/// What igraph tells of an undirected graph with no weights.
struct GraphTopology {
    std::vector<double> clustering;   ///< 0 for a node with under two neighbours.
    Eigen::MatrixXd distances;        ///< Infinite where there is no path.
    std::vector<double> betweenness;  ///< Each pair of other nodes counts once.
    std::vector<int> modules;         ///< By Louvain's method, from a fixed seed.
    double modularity = 0;
};

/// Any thread may call it, but they take turns: Debian's igraph is not built for threads.
GraphTopology topologyOf(int nodes, std::span<const RegionPair> edges);

}  // namespace cohortex
