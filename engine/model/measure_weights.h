#pragma once

#include "engine/model/sample.h"

#include <vector>

namespace cohortex {

struct MeasureWeights {
    std::vector<double> weights;  ///< Of the scores as they are. None is negative.
    std::vector<double> shares;   ///< Of the scores in units of their noise; they sum to 1.
};

/// Weighs measures as independent evidence: each by how far its held-out `scores` (subjects x groups, measured from
/// neutral) set the groups apart, over their deviation within the groups. The sum is scaled to fit the target.
MeasureWeights weighMeasures(const std::vector<Matrix>& scores, const TrainingSet& training);

}  // namespace cohortex
