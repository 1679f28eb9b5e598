#pragma once

#include "engine/analysis/findings/enhancer.h"
#include "engine/core/job.h"

namespace cohortex {

/// The shortest paths of an undirected graph with no weights. Brain graphs are dense and only a few steps deep, so each
/// step is one matrix product for all nodes at once, as in the Brain Connectivity Toolbox.
class BinaryGraph {
public:
    BinaryGraph(int nodes, std::span<const RegionPair> edges, const Job& job);

    /// 0 where there is no path, and from a node to itself.
    const Matrix& distances() const { return distances_; }
    /// 0 for a node with under two neighbours.
    const Eigen::VectorXd& clustering() const { return clustering_; }
    /// By Brandes's recursion. Each pair of other nodes counts once.
    Eigen::VectorXd betweenness(const Job& job) const;

private:
    Matrix adjacency_;
    Matrix distances_;
    Matrix pathCounts_;  ///< Of the shortest paths between two nodes.
    Eigen::VectorXd clustering_;
};

struct GraphModules {
    std::vector<int> ofNode;
    double modularity = 0;
};

/// By Louvain's method, from a fixed seed. Any thread may call it, but they take turns: Debian's igraph is not built
/// for threads.
GraphModules louvainModules(int nodes, std::span<const RegionPair> edges, const Job& job);

}  // namespace cohortex
