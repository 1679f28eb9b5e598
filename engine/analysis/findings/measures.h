#pragma once

#include "engine/analysis/findings/enhancer.h"
#include "engine/analysis/findings/graph_measures.h"
#include "engine/analysis/findings/request.h"
#include "engine/cohort/networks.h"
#include "engine/core/table.h"

namespace cohortex {

class Coupling;

/// Each is a family of tests, corrected on its own.
enum class FindingLevel {
    MeanConnectivity,
    NetworkPairs,
    Connections,
    Regions,
    WholeCoupling,
    RegionalCoupling,
    WholeGraph,
    RegionalGraph,
    WholeGraphByDensity,
    RegionalGraphByDensity
};

inline constexpr std::array kGraphLevels{FindingLevel::WholeGraph, FindingLevel::RegionalGraph,
                                         FindingLevel::WholeGraphByDensity, FindingLevel::RegionalGraphByDensity};

inline bool isCouplingLevel(FindingLevel level) {
    return level == FindingLevel::WholeCoupling || level == FindingLevel::RegionalCoupling;
}

inline bool isGraphLevel(FindingLevel level) {
    return level >= FindingLevel::WholeGraph;
}

struct FindingId {
    FindingLevel level = FindingLevel::Connections;
    int index = 0;

    bool operator==(const FindingId&) const = default;
};

using NetworkPair = std::array<CanonicalNetwork, 2>;

/// The name under which it can be tested or adjusted for.
constexpr const char* kMeanConnectivity = "mean connectivity";

/// Each scan's mean over all the connections that it has.
std::vector<double> meanConnectivities(const Cohort& cohort, TestedValues values);

/// What a focus can name: the networks, then the regions.
Texts focusNames(const Atlas& atlas);

/// What is measured at each level in a cohort's scans, and what it is called.
class BrainMeasures {
public:
    /// With a focus, pairs of networks and regions are means over its connections alone.
    /// Throws UsageError if the focus has an unknown name or no connection.
    BrainMeasures(CohortPtr cohort, TestedValues values, const ConnectionFocus& focus = {});

    /// The levels of coupling are empty without it.
    void setCoupling(std::shared_ptr<const Coupling> coupling) { coupling_ = std::move(coupling); }

    /// The graph levels need these.
    void setGraphs(std::shared_ptr<const GraphValues> graphs) { graphs_ = std::move(graphs); }
    const std::shared_ptr<const GraphValues>& graphs() const { return graphs_; }

    /// For a cohort that analyses a change: the same measures but for coupling, in the rows of everyVisit().
    BrainMeasures byVisit() const;

    const std::vector<RegionPair>& connections() const { return connections_; }
    /// Empty if the regions are not in MNI space.
    const std::vector<RegionNetwork>& networks() const { return networks_; }
    const std::vector<NetworkPair>& networkPairs() const { return networkPairs_; }
    /// Whether a connection is one of those that a region, a pair of networks or a connection stands for.
    bool includes(FindingId id, int connection) const;
    GraphItem graphItem(FindingId id) const;
    FindingId graphResult(const GraphItem& item) const;

    int count(FindingLevel level) const;
    /// Such as "Left Thalamus – Right Insula". Its key has the regions' codes.
    Label label(FindingId id) const;
    std::string title(FindingId id) const { return nameAmong(regionTitles_, id); }
    /// Of its one or two regions, such as "(-10, -19, 7) – (37, 3, 0)". Empty if it has none, or they are not known.
    std::string coordinates(FindingId id) const;
    /// Such as "Fisher z".
    std::string unit(FindingId id) const;
    /// The one region that it is about, or -1.
    int regionOf(FindingId id) const;

    /// Scans x measures, with NaN where missing. A pair of networks and a region are means over their connections.
    Matrix values(FindingLevel level) const;
    /// Scans x 1.
    Matrix values(FindingId id) const;
    /// Scans x 1: the mean over some connections.
    Matrix meanOver(const std::vector<int>& connections) const;

private:
    std::string nameAmong(const Texts& regions, FindingId id) const;
    float valueOf(const Matrix& connectivity, int connection) const;

    CohortPtr cohort_;
    bool fisher_;
    Texts regionNames_;
    Texts regionTitles_;
    std::vector<RegionPair> connections_;
    std::vector<RegionNetwork> networks_;
    std::vector<NetworkPair> networkPairs_;
    std::vector<int> pairOfConnection_;
    std::shared_ptr<const GraphValues> graphs_;
    std::shared_ptr<const Coupling> coupling_;
};

}  // namespace cohortex
