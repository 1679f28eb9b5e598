#pragma once

#include "engine/core/estimate.h"

#include <vector>

namespace cohortex {

/// A metric on one split's test subjects.
struct Measurement {
    double value = kUnknown;
    std::vector<double> shifts;  ///< How the value changes if each subject is left out.
    std::vector<double> roc;     ///< Of an AUC; see kRocSteps.
    int people = 0;              ///< In the smallest group that it rests on.
    double pairVariance = 0;     ///< What single pairs add, which leaving out people cannot show.
};

}  // namespace cohortex
