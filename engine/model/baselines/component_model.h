#pragma once

#include "engine/model/method.h"

// The papers' baselines. Each describes a person by leading components, and compares people by distance.
namespace cohortex {

/// Ma et al.: the principal components of each person's own matrix.
Fit fitPca(const TrainingSet& training, const Settings& settings, const FitContext& context);

/// Ma et al.: the spectral embedding of each person's own graph.
Fit fitSpectralEmbedding(const TrainingSet& training, const Settings& settings, const FitContext& context);

/// Ktena et al.: the principal components of the training subjects' edge vectors.
Fit fitEdgePca(const TrainingSet& training, const Settings& settings, const FitContext& context);

ModelPtr restoreComponents(const Record& record);

}  // namespace cohortex
