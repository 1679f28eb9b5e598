#pragma once

#include <limits>

namespace cohortex {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

/// A mean over splits. NaN marks what is not known.
struct Estimate {
    double mean = kUnknown;
    double deviation = kUnknown;  ///< Between the splits.
    double low = kUnknown;        ///< The 95% interval, from resampling people.
    double high = kUnknown;
    double permutationP = kUnknown;
};

}  // namespace cohortex
