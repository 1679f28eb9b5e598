#pragma once

#include <vector>

namespace cohortex {

/// The chance that a positive scores above a negative, with a tie counting half. NaN if either list is empty.
double areaUnderRoc(std::vector<float> positives, std::vector<float> negatives);

}  // namespace cohortex
