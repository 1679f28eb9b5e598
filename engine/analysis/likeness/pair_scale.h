#pragma once

#include "engine/core/lists.h"
#include "engine/core/matrix.h"

#include <vector>

namespace cohortex {

struct Neighbour {
    int known = 0;  ///< Among the people who were searched.
    double similarity = 0;
    double percentile = 0;  ///< The percentage of pairs of unrelated people who are less alike.
};

/// Enough people to know how alike pairs are.
constexpr int kPeopleForPairs = 500;

/// How alike unrelated people are, which gives a similarity its meaning.
class PairScale {
public:
    PairScale() = default;
    /// `similarities` are those among `sample`. Subjects of one unit are related.
    PairScale(const Matrix& similarities, const std::vector<int>& sample, const std::vector<int>& units);

    double median() const;

    /// The most similar first. Nobody whose similarity is NaN is among them.
    std::vector<Neighbour> nearest(const RowVector& similarities, int count) const;

private:
    std::vector<float> sorted_;
};

}  // namespace cohortex
