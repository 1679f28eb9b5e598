#pragma once

#include "engine/analysis/findings/design.h"
#include "engine/core/random.h"

namespace cohortex {

/// For each row of a design, the row whose effect it is given.
using RowOrder = std::vector<int>;

/// Exchanges a design's rows inside their blocks.
class Shuffler {
public:
    Shuffler(const LinearDesign& design, std::uint64_t seed);

    /// It depends on the seed and the index alone.
    RowOrder order(int index) const;

private:
    std::vector<std::vector<int>> blocks_;
    int rows_;
    Random random_;
};

/// How many different permutations or patterns of signs there are; infinite if that is beyond a double.
double distinctShuffles(const LinearDesign& design);

/// Two sets of rows that share no person or family, and are alike in site and effect.
std::array<std::vector<int>, 2> disjointHalves(const LinearDesign& design, Random random);

}  // namespace cohortex
