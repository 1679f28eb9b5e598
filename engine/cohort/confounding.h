#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/quality.h"

#include <vector>

namespace cohortex {

/// Tests group against site, scanner, sex (chi-squared), age and motion (Kruskal-Wallis), counting each person once.
/// Returns those with p under 0.05 and an AUC of 0.55 or more, strongest first.
std::vector<Confound> findConfounds(const Cohort& cohort);

}  // namespace cohortex
