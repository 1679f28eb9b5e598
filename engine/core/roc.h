#pragma once

#include "engine/core/estimate.h"

#include <cstdint>
#include <vector>

namespace cohortex {

/// An ROC curve is kept as the true positive rates at false positive rates of 0, 1 / kRocSteps ... 1.
constexpr int kRocSteps = 100;

/// A scored subject or pair. Many are sorted at once, hence the narrow indices.
struct RankedCase {
    float score;
    bool positive;
    std::uint16_t first = 0;
    std::uint16_t second = 0;  ///< Equal to `first` for a single subject.
};

struct Ranking {
    double positives = 0;
    double negatives = 0;
    /// The chance that a positive scores above a negative, with a tie counting half. NaN without both kinds.
    double auc = kUnknown;
    std::vector<double> roc;
    /// For each case, the share of the other kind with which it ranks rightly. Empty without both kinds.
    std::vector<double> placements;
};

/// Sorts the cases by falling score.
Ranking rankCases(std::vector<RankedCase>& cases);

double areaUnderRoc(const std::vector<float>& positives, const std::vector<float>& negatives);

}  // namespace cohortex
