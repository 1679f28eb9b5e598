#pragma once

#include "engine/core/matrix.h"
#include "engine/model/typed_settings.h"

#include <span>
#include <string>

namespace cohortex {

/// The loss over the pairs below the diagonal of `scores`, subjects x subjects. Each pair's derivative then replaces
/// its score on both sides of the diagonal, which becomes 0.
double pairLoss(Loss loss, std::span<const int> groups, MutableMatrixView scores);

}  // namespace cohortex
