#pragma once

#include "engine/analysis/statistics/measurement.h"
#include "engine/cohort/cohort.h"
#include "engine/core/projection.h"

#include <functional>
#include <optional>

namespace cohortex {

constexpr int kFewestForCurves = 30;

/// What is removed from two variables before they are correlated: each site's mean, and perhaps the covariates.
class Nuisance {
public:
    /// `sites` numbers each subject's site.
    explicit Nuisance(const std::vector<int>& sites);

    /// With the covariates, of these subjects of a cohort. A quantity acts along a curve, since neither age nor motion
    /// acts along a straight line. Under 30 people cannot carry such curves, so for them the curves are taken out of
    /// the truth alone, over the whole cohort.
    Nuisance(const Cohort& cohort, const std::vector<int>& sites, const std::vector<int>& subjects);

    /// Unknown if too few people are left over. If the nuisance leaves nothing of the truth, it is `whenExplained`.
    /// `truthOf` gives the truth of any subjects of the cohort.
    Measurement correlation(const Eigen::VectorXd& output, const std::vector<int>& subjects,
                            const std::function<Eigen::VectorXd(const std::vector<int>&)>& truthOf,
                            double whenExplained = kUnknown) const;

private:
    Projection projection_;
    std::optional<Projection> wholeCohort_;
};

}  // namespace cohortex
