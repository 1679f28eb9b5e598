#pragma once

#include "engine/model/method.h"

// A person's embedding is their chance of each group, so a pair's score is the chance that both are of one group.
namespace cohortex {

/// Logistic regression on each kind of connectivity, with the logits averaged.
Fit fitLinear(const TrainingSet& training, const Settings& settings, const FitContext& context);

/// The same on the covariates alone.
Fit fitCovariates(const TrainingSet& training, const Settings& settings, const FitContext& context);

/// Connectome-based predictive modelling, for a score.
Fit fitCpm(const TrainingSet& training, const Settings& settings, const FitContext& context);

ModelPtr restoreLinear(const Record& record);

}  // namespace cohortex
