#pragma once

#include "engine/analysis/prediction/predictor.h"

namespace cohortex {

/// What a model tells of its training subjects once it is saved.
struct Sharing {
    bool ids = true;
    bool scans = false;
};

/// Whether the method scores by comparing whole brains, so that its model holds them in any case.
bool comparesWholeBrains(const std::string& method, const Settings& settings);

/// Throws UsageError if a model of that method cannot do without the scans.
void requireShareable(const std::string& method, const Settings& settings, Sharing sharing);

/// Without IDs, the subjects are "known-1", "known-2" and so on. Throws as requireShareable() does.
Predictor sharedForm(Predictor predictor, Sharing sharing);

/// What a file saved so would hold, in sentences.
std::string sharingText(Sharing sharing);

}  // namespace cohortex
