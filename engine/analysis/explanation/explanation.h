#pragma once

#include "engine/analysis/refit.h"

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
    double effect = 0;  ///< Its correlation with the score: positive if stronger in those most like the positive group.
    double deviation = 0;  ///< Of the effect, between the splits.
    double stability = 0;  ///< The share of splits that put it in the top twentieth, with this sign.
};

/// What makes a model find a person more like the positive group than like the others.
struct Explanation {
    CohortPtr cohort;
    std::string method;
    std::vector<Refit> fits;
    double subjectAuc = 0;                         ///< Of those models on their held-out people.
    std::vector<RegionInfluence> regions;          ///< All, most influential first.
    std::vector<ConnectionInfluence> connections;  ///< The most influential, in that order.

    /// What was explained and how far to trust it, in a sentence or two.
    std::string summary() const;
};

/// Trains the plan's first method on each split, and correlates every connection with the score of the held-out
/// people: Haufe's activation pattern, which unlike a model's weights does not credit what merely cancels noise.
Explanation explain(const CohortPtr& cohort, const StudyPlan& plan, const Job& job);

}  // namespace cohortex
