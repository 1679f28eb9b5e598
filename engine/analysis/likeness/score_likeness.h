#pragma once

#include "engine/analysis/likeness/pair_scale.h"

namespace cohortex {

/// Who has a similar score. It goes by distance: by a dot product, the most extreme people are nearest to everybody.
class ScoreLikeness {
public:
    /// Subjects x groups, with NaN for whoever has no score.
    ScoreLikeness(Matrix scores, const std::vector<int>& units);

    /// The similarity is 1 for the same score, and 0 at the median distance between two people.
    std::vector<Neighbour> nearest(const RowVector& scores, int count) const;

private:
    Matrix scores_;
    PairScale scale_;
};

}  // namespace cohortex
