#pragma once

#include "engine/analysis/prediction/validation.h"
#include "engine/core/table.h"
#include "engine/store/models/saved_model.h"
#include "engine/store/output.h"

namespace cohortex {

// Tests a saved model on a cohort that it has never seen.

/// The user's answers, where the two cohorts do not settle these themselves.
struct Correspondence {
    std::string positive;           ///< The cohort's group that is the model's positive one.
    bool sameIdsAreOthers = false;  ///< The two cohorts number their people independently.
};

/// The options that Ambiguity names for those.
constexpr const char* kPositiveQuestion = "positive";
constexpr const char* kSameIdsQuestion = "same-ids";
constexpr const char* kOtherPeopleAnswer = "other-people";

/// Reads as the model's own scans were read, wherever `given` is silent.
Recipe recipeForValidation(const SavedModel& model, Recipe given);

/// Aligns the regions by name, matches the groups, and leaves out whoever was in the training set. A cohort that lacks
/// the model's cleaning is read again. Throws Error with the cause, or Ambiguity.
Validation validateModel(const SavedModel& model, const Cohort& cohort, const Correspondence& answers, const Job& job);

Table calibrationTable(const Validation& validation);

/// The cohort's confounds, and the study's notes.
Texts validationCautions(const Validation& validation);

/// Writes the tables and `more`. See OutputFolder for `overwrite`.
void writeValidation(const std::filesystem::path& folder, bool overwrite, const SavedModel& model,
                     const Validation& validation, NamedFiles more, const std::filesystem::path& modelFile = {});

}  // namespace cohortex
