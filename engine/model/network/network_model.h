#pragma once

#include "engine/model/method.h"

namespace cohortex {

/// An ensemble of Siamese graph networks on one group graph. All the network methods are this, with other settings.
Fit fitNetwork(const TrainingSet& training, const Settings& settings, const FitContext& context);

ModelPtr restoreNetwork(const Record& record);

double networkCost(const Settings& settings, const FitSize& size);

}  // namespace cohortex
