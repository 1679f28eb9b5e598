#pragma once

#include "engine/analysis/prediction/validation.h"
#include "engine/core/table.h"
#include "engine/store/models/saved_model.h"
#include "engine/store/output.h"

namespace cohortex {

Table calibrationTable(const Validation& validation);

/// The cohort's confounds, and the study's notes.
Texts validationCautions(const Validation& validation);

/// Writes the tables and `more`. See OutputFolder for `overwrite`.
void writeValidation(const std::filesystem::path& folder, bool overwrite, const SavedModel& model,
                     const Validation& validation, NamedFiles more, const std::filesystem::path& modelFile = {});

}  // namespace cohortex
