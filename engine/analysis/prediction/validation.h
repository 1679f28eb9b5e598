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

/// The user's answers, where the two cohorts do not settle these themselves.
struct Correspondence {
    std::string positive;           ///< The cohort's group that is the model's positive one.
    bool sameIdsAreOthers = false;  ///< The two cohorts number their people independently.
};

// The options that Ambiguity names for those.
constexpr const char* kPositiveQuestion = "positive";
constexpr const char* kSameIdsQuestion = "same-ids";
constexpr const char* kOtherPeopleAnswer = "other-people";

/// Scoring with labels. The cohort has been read for the model, as for Assessor::assess(). Whoever the model may have
/// been trained on is left out, with their other scans and their family. Throws Error with the cause, or Ambiguity.
Validation validatePredictor(const Predictor& predictor, Cohort cohort, const Correspondence& answers, const Job& job);

}  // namespace cohortex
