#pragma once

#include "engine/model/parameters.h"

#include <cstdint>

namespace cohortex {

enum class SplitScheme { Holdout, KFold, Site };

struct SweepAxis {
    std::string parameter;
    std::vector<std::string> values;

    bool operator==(const SweepAxis&) const = default;
};

/// What to compute on a cohort: an evaluation, or with axes a sweep.
struct StudyPlan {
    std::vector<std::string> methods{"hs-gcn", "linear"};
    Settings overrides;
    SplitScheme split = SplitScheme::Holdout;
    int repeats = 5;
    double testFraction = 0.4;
    int folds = 5;
    std::uint64_t seed = 1;
    bool tune = false;     ///< Search the walk length, window, K and dimension inside each training set.
    int permutations = 0;  ///< Retrainings with the labels shuffled within site.
    std::vector<SweepAxis> axes;

    bool operator==(const StudyPlan&) const = default;
};

}  // namespace cohortex
