#pragma once

#include "engine/analysis/prediction/predictor.h"

namespace cohortex {

/// What a saved model tells of its training subjects. By default that is nothing.
struct Sharing {
    bool scans = false;  ///< With their groups or scores, and their usual covariates.
    bool ids = true;     ///< Of those whose scans are kept.
    Texts columns;       ///< The same, from TrainingPeople::columns.
};

/// Whether the method scores by comparing a person with each training subject, so that its model holds them in any
/// case.
bool comparesWithEachSubject(const std::string& method, const Settings& settings);

/// Throws UsageError if a model of that method cannot do without the scans, or if columns are to be kept without them.
void requireShareable(const std::string& method, const Settings& settings, const Sharing& sharing);

/// Without IDs, the subjects are "known-1", "known-2" and so on. Throws as requireShareable() does, and UsageError for
/// a column that cannot be kept.
Predictor sharedForm(Predictor predictor, const Sharing& sharing);

/// What a file saved so would hold, in sentences.
std::string sharingText(const Predictor& predictor, const Sharing& sharing);

}  // namespace cohortex
