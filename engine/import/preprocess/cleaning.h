#pragma once

#include "engine/import/preprocess/band_pass.h"

#include <Eigen/Core>
#include <optional>
#include <vector>

namespace cohortex {

/// What is done to one scan's time series.
struct CleaningSteps {
    bool detrend = false;
    std::optional<PassBand> band;
    Eigen::MatrixXd confounds;  ///< Time points x regressors, or empty.
    std::vector<int> kept;      ///< The time points that scrubbing keeps, rising; at least four.
};

/// The kept time points x regions, cleaned in the order of nilearn's signal.clean. The confounds are detrended and
/// filtered with the data, or regressing them would bring back what was removed (Lindquist 2019).
/// A region that is constant or not finite comes out as zeros. Throws Error if the series is too short to filter.
Eigen::MatrixXd cleanSeries(const Eigen::MatrixXd& series, const CleaningSteps& cleaning);

}  // namespace cohortex
