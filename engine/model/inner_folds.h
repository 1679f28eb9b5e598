#pragma once

#include "engine/core/random.h"
#include "engine/model/sample.h"

namespace cohortex {

struct InnerFold {
    std::vector<int> fitted;
    std::vector<int> heldOut;
};

/// Five folds of the training set that keep units whole and spread each group evenly. There are fewer if a group has
/// fewer units, and if it has only one, a single fold that holds nobody out.
std::vector<InnerFold> innerFolds(const TrainingSet& training, Random random);

InnerFold foldWithEveryone(const TrainingSet& training);

}  // namespace cohortex
