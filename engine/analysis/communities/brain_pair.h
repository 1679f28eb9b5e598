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
    std::vector<CommunityName> names;
    std::array<BrainNetwork, 2> brains;
};

/// The positive group and the first other one; with one group, that and its first subject.
BrainChoices usualBrains(const Cohort& cohort);

/// The subject of the positive group who agrees best with that group's consensus, and the subject of another group who
/// is nearest in site, sex, age and head motion, in that order. With one group, any other person.
BrainChoices typicalBrains(const Communities& communities);

BrainPair brainPair(const Communities& communities, const BrainChoices& choices);

/// The same without going through the cohort, to follow a slider. A large group is judged by some of its members.
BrainPair previewPair(const CohortPtr& cohort, const CohortMeans& means, const CommunitySpace& space,
                      const Partition& start, const BrainChoices& choices, const Job& job);

}  // namespace cohortex
