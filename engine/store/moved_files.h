#pragma once

#include "engine/cohort/recipe.h"

namespace cohortex {

/// The recipe with its files looked for in the folder and just above it, where they are if they were copied along with
/// it, as to another system. Only their names match, so the caller must check the cohort that they give.
Recipe withFilesNear(Recipe recipe, const std::filesystem::path& folder);

}  // namespace cohortex
