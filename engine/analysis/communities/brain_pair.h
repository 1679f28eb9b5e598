#pragma once

#include "engine/analysis/communities/communities.h"

namespace cohortex {

/// A group's consensus, or one subject.
struct BrainChoice {
    bool isGroup = true;
    int index = 0;

    bool operator==(const BrainChoice&) const = default;
};

using BrainChoices = std::array<BrainChoice, 2>;

/// Brains A and B, ready to be drawn.
struct BrainPair {
    CohortPtr cohort;
    BrainChoices choices;
    std::vector<CommunityName> names;  ///< After what the communities cover in these two.
    std::array<BrainNetwork, 2> brains;
    std::array<std::string, 2> visits;  ///< Which is drawn, where the choice alone does not say.

    void retitle();
};

/// Which of the two is of the positive group, and else the first.
int positiveSide(const Cohort& cohort, const BrainChoices& choices);

// These two give the groups in the cohort's order, as every plot does.

/// The positive group and the first other one; with one group, that and its first subject.
BrainChoices usualBrains(const Cohort& cohort);

/// The subject of the positive group who agrees best with that group's consensus, and the subject of another group who
/// is nearest in site, sex, age and head motion, in that order. With one group, any other person.
BrainChoices typicalBrains(const Communities& communities);

BrainNetwork brainOf(const Communities& communities, BrainChoice choice);
BrainPair brainPair(const Communities& communities, const BrainChoices& choices);

/// Of any scan on the cohort's regions, such as one of another visit.
BrainNetwork brainOfScan(const Observation& observation, const CommunitySpace& space, const Partition& start);

/// As brainPair() without going through the cohort, to follow a slider. A large group is judged by some of its members.
BrainPair previewPair(const CohortPtr& cohort, const CohortMeans& means, const CommunitySpace& space,
                      const Partition& start, const BrainChoices& choices, const Job& job);

}  // namespace cohortex
