#pragma once

#include "engine/core/matrix.h"
#include "engine/model/typed_settings.h"

#include <span>
#include <string>

namespace cohortex {

/// The loss over the pairs below the diagonal of `scores`, subjects x subjects. Each pair's derivative then replaces
/// its score on both sides of the diagonal, which becomes 0.
double pairLoss(Loss loss, std::span<const int> groups, MutableMatrixView scores);

/// For a score: the twins' outputs should differ as the two people's scores do. Half the mean squared miss over all
/// pairs is the variance of the misses, so no pair is formed. `embeddings` has one column, as `gradient` will.
double differenceLoss(const RowVector& scores, const MatrixView& embeddings, Matrix& gradient);

}  // namespace cohortex
