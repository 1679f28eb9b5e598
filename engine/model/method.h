#pragma once

#include "engine/core/random.h"
#include "engine/model/model.h"

#include <string_view>

namespace cohortex {

struct FitContext {
    Random random{1};  ///< Derive it from the seed and the split alone, so that methods differ by their settings only.
    Job job;           ///< Fitting heeds its stop token, and reports no progress.
    std::function<void(const EpochReport&)> onEpoch;
    bool validate = false;  ///< The summary's validation AUC is wanted, even if the fit has no use for it.
};

/// The loss or the scores ceased to be numbers: a fault of the settings, so a search goes on to the next ones.
class Diverged : public Error {
public:
    using Error::Error;
};

struct Fit {
    ModelPtr model;
    FitSummary summary;
    /// Each training subject's Scores::groups while their inner fold was held out, if the fit learned them on its way.
    Matrix heldOut;
};

class MethodText;

struct FitSize {
    double subjects = 0;
    int regions = 0;
};

/// What the methods of one kind share. Each function takes the result of Method::resolve().
struct MethodFamily {
    /// Throws Error if the data does not suit the method, Diverged and Cancelled.
    Fit (*fit)(const TrainingSet& training, const Settings& settings, const FitContext& context) = nullptr;
    ModelPtr (*restore)(const Record& record) = nullptr;
    /// Writes its part of a paper's methods section.
    void (*describe)(MethodText& text) = nullptr;
    /// Of one fit on prepared scans, in operations of a matrix product that would take as long.
    double (*cost)(const Settings& settings, const FitSize& size) = nullptr;
    bool readsScans = true;
    bool learnsGraphFilters = false;  ///< It has a group graph, and region embeddings of its own.
};

enum class Predicts { Groups, Scores, Both };

struct Method {
    std::string name;
    std::string title;
    std::string description;
    std::vector<std::string> parameters;  ///< Those that it heeds.
    Settings preset;                      ///< Where it departs from the table's defaults.

    const MethodFamily* family = nullptr;
    std::vector<std::string_view> sources;  ///< What to cite for it.
    bool walks = false;
    Predicts predicts = Predicts::Groups;

    bool suits(Predicts wanted) const { return predicts == wanted || predicts == Predicts::Both; }
    /// Throws UsageError, with the methods that would do, unless it suits the target.
    void requireSuited(Predicts wanted) const;

    /// Several measures get a model each, and their scores are combined.
    Fit fit(const TrainingSet& training, const Settings& settings, const FitContext& context) const;
    ModelPtr restore(const Record& record) const;

    bool heeds(const std::string& parameter) const;

    /// Every parameter that it heeds and no other, from `overrides`, else the preset, else the table.
    Settings resolve(const Settings& overrides) const;
};

/// The default comes first.
const std::vector<Method>& methodTable();

/// Throws UsageError with the nearest name.
const Method& findMethod(const std::string& name);

}  // namespace cohortex
