#pragma once

#include "engine/analysis/prediction/predictor.h"
#include "engine/import/new_scans.h"

#include <filesystem>

namespace cohortex {

constexpr const char* kModelSuffix = "cxmodel";

struct SavedModel {
    Predictor predictor;
    ScanReading reading;
};

using SavedModelPtr = std::shared_ptr<const SavedModel>;

SavedModel trainModel(const Cohort& cohort, const StudyPlan& plan, const Job& job, const Settings& communities = {});

/// Reads files or folders as the model's training scans were read; `given` takes precedence.
/// Throws Error with the cause if their regions are not the model's, and Ambiguity if a file can be read in two ways.
Cohort readScansFor(const SavedModel& model, const std::vector<std::filesystem::path>& paths, const Recipe& given,
                    const Job& job);

}  // namespace cohortex
