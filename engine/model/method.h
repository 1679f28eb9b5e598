#pragma once

#include "engine/core/random.h"
#include "engine/model/model.h"

namespace cohortex {

struct FitContext {
    Random random{1};  ///< Derive it from the seed and the split alone, so that methods differ by their settings only.
    Job job;           ///< Fitting heeds its stop token, and reports no progress.
    std::function<void(const EpochReport&)> onEpoch;
};

/// The loss or the scores ceased to be numbers: a fault of the settings, so a search goes on to the next ones.
class Diverged : public Error {
public:
    using Error::Error;
};

struct Fit {
    ModelPtr model;
    FitSummary summary;
};

struct Method {
    std::string name;
    std::string title;
    std::string description;
    std::vector<std::string> parameters;  ///< Those that it heeds.
    Settings preset;                      ///< Where it departs from the table's defaults.

    /// Takes the result of resolve(). Throws Error if the data does not suit the method, and Cancelled.
    Fit (*fit)(const TrainingSet& training, const Settings& settings, const FitContext& context) = nullptr;
    ModelPtr (*restore)(const Record& record) = nullptr;

    bool heeds(const std::string& parameter) const;

    /// Every parameter that it heeds and no other, from `overrides`, else the preset, else the table.
    Settings resolve(const Settings& overrides) const;
};

/// The default comes first.
const std::vector<Method>& methodTable();

/// Throws UsageError with the nearest name.
const Method& findMethod(const std::string& name);

}  // namespace cohortex
