#pragma once

#include "engine/cohort/variables.h"
#include "engine/core/estimate.h"

#include <array>

namespace cohortex {

/// A covariate as a model met it in training.
struct TrainedCovariate {
    VariableKey key;
    Texts classes;  ///< Empty for a quantity. Each has three people or more.
    Texts titles;   ///< What people read for each class, and may type for it.
    std::array<double, 2> range{kUnknown, kUnknown};

    /// Its own spelling of a class, or else the name as it is.
    std::string spelling(const std::string& name) const;
    std::string titleOf(const std::string& name) const;

    void fields(auto& field) {
        key.fields(field);
        field("classes", classes);
        field("titles", titles);
        field("range", range);
    }
    void checkStored() const { requireMatch(classes.size() == titles.size()); }
};

using TrainedCovariates = std::vector<TrainedCovariate>;

TrainedCovariates trainedCovariatesOf(const Cohort& cohort);

/// Reads the covariates from a cohort's table again, with the columns and the meanings that they had in training.
void readCovariatesAs(const TrainedCovariates& trained, Cohort& cohort);

/// With the names of columns and classes spelled as in training.
Covariates spelledAs(const TrainedCovariates& trained, const Covariates& given);

/// Somebody's covariates that lie outside the training range.
struct OutOfRange {
    Texts phrases;     ///< Such as "age is 71, where training had 18 to 45".
    bool far = false;  ///< One lies beyond by over half of that range.
};

OutOfRange outOfRange(const TrainedCovariates& trained, const Observation& observation);

}  // namespace cohortex
