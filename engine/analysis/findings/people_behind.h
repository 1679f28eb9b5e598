#pragma once

#include "engine/analysis/findings/inference.h"

namespace cohortex {

struct EffectAtSite {
    std::string site;
    int people = 0;
    EffectTest test;
};

/// The data under one result.
struct PeopleBehind {
    /// For each row of the design: its value less what the covariates add, about the same mean. NaN where missing.
    std::vector<double> adjusted;
    /// The same for the score, if that is the effect, so that the two correlate as the test says.
    std::vector<double> scores;
    EffectTest overall;
    std::vector<EffectAtSite> sites;  ///< The same model inside each site that allows it.
};

/// `values` is scans x 1.
PeopleBehind peopleBehind(const LinearDesign& design, const Matrix& values);

}  // namespace cohortex
