#pragma once

#include "engine/analysis/findings/measures.h"
#include "engine/analysis/visits/visit_communities.h"
#include "engine/core/table.h"

namespace cohortex {

/// How well each person's first two visits agree. An intraclass correlation is Shrout and Fleiss's ICC(3,1), within
/// sites: a shift that everybody shares does not lower it, and differences between scanners do not raise it.
struct Retest {
    static constexpr int kFewestPeople = 5;

    /// `change` analyses a change. Throws Error if it has too few people.
    Retest(CohortPtr change, const VisitCommunities& communities, const Job& job);

    CohortPtr cohort;
    BrainMeasures measures;
    std::vector<double> connections;
    std::vector<double> networkPairs;
    std::vector<double> regions;                     ///< The median over each one's connections.
    std::vector<std::vector<Partition>> partitions;  ///< For each person, at each of their visits.
    double modularity = kUnknown;
    // Adjusted Rand indices of the two visits' communities.
    double ownCommunities = kUnknown;
    double othersCommunities = kUnknown;
    double identified = kUnknown;  ///< The share of scans whose nearest at the other visit is their owner's.

    std::string sentence() const;
    Table summaryTable() const;
    /// A row for each connection, pair of networks and region.
    Table table() const;
};

/// NaN if none is known.
double medianOfKnown(std::vector<double> values);

}  // namespace cohortex
