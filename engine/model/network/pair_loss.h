#pragma once

#include "engine/core/matrix.h"

#include <span>
#include <string>

namespace cohortex {

enum class Loss { Logistic, Hinge, ConstrainedVariance, Global };

/// From the value of the parameter `loss`.
Loss lossNamed(const std::string& name);

/// The loss over the pairs below the diagonal of `scores`, subjects x subjects. Each pair's derivative then replaces
/// its score on both sides of the diagonal, which becomes 0.
double pairLoss(Loss loss, std::span<const int> groups, MutableMatrixView scores);

}  // namespace cohortex
