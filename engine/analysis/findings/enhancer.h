#pragma once

#include "engine/core/disjoint_sets.h"
#include "engine/core/matrix.h"

#include <array>
#include <span>
#include <vector>

namespace cohortex {

using RegionPair = std::array<int, 2>;

/// Every connection, in the order in which the findings list them: the upper triangle, row by row.
std::vector<RegionPair> regionPairs(int regions);

/// Connections beyond a threshold, all with one sign, that hang together.
struct NetworkComponent {
    std::vector<int> connections;
    int regions = 0;
    bool positive = true;
    double intensity = 0;  ///< The sum of what their statistics exceed the threshold by.
    double extentP = 1;
    double intensityP = 1;
};

/// The network-based statistic (Zalesky et al. 2010) and its threshold-free form (Baggio et al. 2018). It lowers the
/// threshold step by step and joins components as it goes, so all thresholds together cost one pass over the
/// connections. It holds scratch memory: give each thread its own.
class Enhancer {
public:
    static constexpr int kStepsPerUnit = 10;
    static constexpr double kExtentPower = 0.5;
    static constexpr double kHeightPower = 3;

    using Statistics = std::span<const float>;  ///< One for each connection, with its sign.

    struct Largest {
        float extent = 0;
        float intensity = 0;
    };

    Enhancer(std::span<const RegionPair> pairs, int regions);

    /// The highest threshold-free score. `byStep` gets the largest components at the steps from `firstStep` on.
    double largestScore(Statistics statistics, int firstStep, std::span<Largest> byStep);
    Largest largestAt(Statistics statistics, double threshold);

    /// The threshold-free score of each connection.
    std::vector<double> scores(Statistics statistics);
    /// Largest first, with no p-values.
    std::vector<NetworkComponent> components(Statistics statistics, double threshold);

private:
    struct Cluster {
        int extent = 0;
        double sum = 0;
        double score = 0;  ///< The highest of its connections', so far.
    };

    template <typename Visit>
    void descend(Statistics statistics, const Visit& visit);
    void gather(Statistics statistics, double threshold);
    void reset();
    void add(int connection, float statistic);

    /// Each sign has its own copy of the regions.
    int node(int connection, int end, float statistic) const;
    Largest largest(double threshold) const;

    std::span<const RegionPair> pairs_;
    int regions_;
    DisjointSets nodes_{0};
    std::vector<Cluster> clusters_;
    std::vector<int> roots_;  ///< Of the clusters that have a connection.
    std::vector<int> starts_;
    std::vector<int> sorted_;
};

}  // namespace cohortex
