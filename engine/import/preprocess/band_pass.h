#pragma once

#include <Eigen/Core>
#include <optional>

namespace cohortex {

/// Edges in cycles per time point, so below 0.5. One may be left out.
struct PassBand {
    std::optional<double> from;
    std::optional<double> to;
};

/// Filters each column forwards and backwards with a fifth-order Butterworth filter, padded as SciPy's sosfiltfilt
/// pads. Throws Error if the series is shorter than that padding.
void bandPass(Eigen::MatrixXd& series, const PassBand& band);

}  // namespace cohortex
