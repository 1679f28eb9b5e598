#pragma once

#include "engine/core/matrix.h"

#include <vector>

namespace cohortex {

struct MeasureWeights {
    std::vector<double> weights;  ///< Of the scores as they are. None is negative.
    std::vector<double> shares;   ///< Of the standardised scores; they sum to 1.
};

/// A measure's share follows the rank correlation of its held-out `scores` with `ideal`, drawn towards the mean of all
/// measures as far as the subjects are few. The weighted sum is scaled to fit `ideal`. Each matrix is subjects x
/// groups.
MeasureWeights weighMeasures(const std::vector<Matrix>& scores, const Matrix& ideal);

}  // namespace cohortex
