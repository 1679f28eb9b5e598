#pragma once

#include "engine/analysis/refit.h"

#include <algorithm>

namespace cohortex {

/// An explanation keeps a model for each split, so it takes no more than the first of them.
constexpr int kMaxExplainedSplits = 25;

struct RegionInfluence {
    int region = 0;
    double influence = 0;  ///< The root mean square effect of its connections.
    double stability = 0;  ///< The share of splits that put it in the top tenth.
};

struct ConnectionInfluence {
    int from = 0;
    int to = 0;
    double effect = 0;     ///< Positive if it is stronger in the positive group.
    double deviation = 0;  ///< Of the effect, between the splits.
    double stability = 0;  ///< The share of splits that put it in the top twentieth, with this sign.
};

/// What makes a model find a person more like the positive group than like the others.
struct Explanation {
    CohortPtr cohort;
    std::string method;
    std::string numerics;  ///< That computed it.
    std::vector<Split> splits;
    double subjectAuc = 0;                         ///< Of those models on their held-out people.
    std::vector<RegionInfluence> regions;          ///< All, most influential first.
    std::vector<ConnectionInfluence> connections;  ///< The most influential, in that order.

    /// What was explained and how far to trust it, in a sentence or two.
    std::string summary() const;
};

/// The position of a region in a ranking, or -1.
template <typename Ranked>
int rankOfRegion(const std::vector<Ranked>& ranking, int region) {
    const auto found = std::ranges::find(ranking, region, &Ranked::region);
    return found == ranking.end() ? -1 : static_cast<int>(found - ranking.begin());
}

using ExplanationPtr = std::shared_ptr<const Explanation>;

/// Among each fit's held-out people, a connection's effect is its correlation with the model's score, as far as it also
/// correlates with their true group.
Explanation explain(const CohortPtr& cohort, const std::string& method, const std::vector<Refit>& fits, const Job& job);

Record explanationRecord(const Explanation& explanation);
/// Throws Error unless the record fits the cohort.
Explanation restoreExplanation(const Record& record, const CohortPtr& cohort);

}  // namespace cohortex
