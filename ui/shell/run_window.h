#pragma once

#include "engine/cohort/recipe.h"

#include <optional>

namespace cohortex {

/// Makes the QApplication, opens the window, and returns the exit status when it closes.
/// Options that hold nothing but a path open it as if it had been dropped on the window, so it may be a project or a
/// result folder; any others are imported at once.
int runWindow(const std::optional<Recipe>& opening);

}  // namespace cohortex
