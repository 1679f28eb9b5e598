#pragma once

#include "engine/cohort/scan.h"
#include "engine/core/record.h"

#include <span>

namespace cohortex {

/// Parametric empirical-Bayes ComBat (Johnson et al. 2007) with no protected covariate, so that it needs no label.
/// A site with fewer than three training people, or none, is left as it is.
class Combat {
public:
    Combat() = default;
    /// `units` numbers the training subjects, alike for one person's scans.
    Combat(const Matrix& edges, std::span<const Observation> training, const std::vector<int>& units);

    void apply(Matrix& edges, std::span<const Observation> observations) const;
    /// Those that it adjusts.
    const Texts& sites() const { return sites_; }

    void fields(auto& field) {
        field("sites", sites_);
        field("gains", gains_);
        field("shifts", shifts_);
    }

private:
    std::vector<std::string> sites_;
    Matrix gains_;  ///< Sites x edges: an edge becomes gain * edge + shift.
    Matrix shifts_;
};

}  // namespace cohortex
