#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/ambiguity.h"

namespace cohortex {

/// `value` is one of the question's choices.
Recipe withAnswer(Recipe recipe, const Ambiguity& question, const std::string& value);

}  // namespace cohortex
