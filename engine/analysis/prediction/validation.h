#pragma once

#include "engine/analysis/prediction/predictor.h"
#include "engine/analysis/study/study_result.h"

namespace cohortex {

/// People with alike predictions, and what they turned out to be.
struct CalibrationBin {
    int people = 0;
    double predicted = 0;  ///< The mean probability of the positive group, or the mean predicted score.
    Estimate observed;
};

/// A saved model, tested on a labelled cohort.
struct Validation {
    StudyResultPtr study;  ///< Of one split, which tests everybody.
    std::vector<CalibrationBin> calibration;
    std::string remarks;  ///< How the two cohorts' groups and people were matched, in sentences.
};

/// The cohort has the predictor's regions and groups, in its order, and none of its training subjects.
/// Throws Error if the model needs a covariate that somebody lacks.
Validation testPredictor(const Predictor& predictor, const Cohort& cohort, const Job& job);

}  // namespace cohortex
