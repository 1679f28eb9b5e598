#pragma once

#include "engine/core/folds.h"
#include "engine/core/random.h"
#include "engine/model/sample.h"

namespace cohortex {

constexpr int kInnerFolds = 5;

/// Folds of the training set that keep units whole and spread each group evenly. There are fewer than kInnerFolds if a
/// group has fewer units, and if it has only one, a single fold that holds nobody out.
std::vector<Split> innerFolds(const TrainingSet& training, Random random);

inline Split foldWithEveryone(const TrainingSet& training) {
    return {.train = indicesBelow(training.size())};
}

}  // namespace cohortex
