#pragma once

#include "engine/analysis/communities/partition.h"

namespace cohortex {

/// The K-means optimum of the rows, sought so hard that the seed rarely matters. Lloyd's steps stall in many nearly
/// equal solutions; Hartigan's single moves, which count a row's own pull on the centres, leave most of them.
Partition tightestPartition(const Matrix& embedding, int count, std::uint64_t seed);

}  // namespace cohortex
