#pragma once

#include "engine/cohort/scan.h"
#include "engine/core/record.h"

#include <span>

namespace cohortex {

/// Parametric empirical-Bayes ComBat (Johnson et al. 2007) with no protected covariate, so that it needs no label.
/// A site with fewer than three training subjects, or none, is left as it is.
class Combat {
public:
    Combat(const Matrix& edges, std::span<const Observation> training);
    explicit Combat(const Record& record);

    void apply(Matrix& edges, std::span<const Observation> observations) const;
    /// Those that it adjusts.
    const Texts& sites() const { return sites_; }

    Record record() const;

private:
    std::vector<std::string> sites_;
    Matrix gains_;  ///< Sites x edges: an edge becomes gain * edge + shift.
    Matrix shifts_;
};

}  // namespace cohortex
