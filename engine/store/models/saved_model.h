#pragma once

#include "engine/analysis/prediction/predictor.h"
#include "engine/import/new_scans.h"

#include <filesystem>

namespace cohortex {

constexpr const char* kModelSuffix = "cxmodel";

/// A further measure that a model combines with its first.
struct OtherMeasure {
    std::shared_ptr<const Atlas> atlas;
    ScanReading reading;
};

struct SavedModel {
    Predictor predictor;
    ScanReading reading;
    std::vector<OtherMeasure> otherMeasures;

    /// The predictor's, and the name of its one measure if it has a name.
    std::string summary() const;
    /// Whether the cohort's scans are of its measures and regions, and were cleaned as its own were.
    bool takesAsTheyAre(const Cohort& cohort) const;
};

using SavedModelPtr = std::shared_ptr<const SavedModel>;

SavedModel trainModel(const Cohort& cohort, const StudyPlan& plan, const Job& job, const Settings& communities = {});

/// The one way in which scans reach a model, to be scored or to test it: read as its training scans were, with its
/// regions and its covariates' columns. `paths` are files or folders, or one project; `given` takes precedence.
/// For a model that combines measures, those who have them all are kept.
/// Throws Error with the cause if they do not suit the model, and Ambiguity if they can be read in two ways.
Cohort readScansFor(const SavedModel& model, const std::vector<std::filesystem::path>& paths, Recipe given,
                    Labels labels, const Job& job);

/// The same for a cohort that is open already. One that was read otherwise is read again from its files. `scale` is the
/// answer to a question on that.
Cohort conformedTo(const SavedModel& model, const Cohort& cohort, std::optional<Scale> scale, const Job& job);

}  // namespace cohortex
