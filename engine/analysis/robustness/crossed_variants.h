#pragma once

#include "engine/analysis/robustness/variant.h"

namespace cohortex {

/// Each named value of one choice with each of every other. None if a name is not among `variants`.
std::vector<Variant> crossedVariants(const std::vector<Variant>& variants, const Texts& names);

}  // namespace cohortex
