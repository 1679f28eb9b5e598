#pragma once

#include "engine/analysis/prediction/predictor.h"

namespace cohortex {

/// Trains the plan's first method on everybody, and calibrates it on the held-out scores of five folds, and of whole
/// sites where there are enough. It keeps the people. `communities` takes precedence over the plan's settings for
/// those. Throws Error if the cohort is too small.
Predictor trainPredictor(const Cohort& cohort, StudyPlan plan, const Job& job, const Settings& communities = {});

}  // namespace cohortex
