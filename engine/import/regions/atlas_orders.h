#pragma once

#include "engine/cohort/atlas.h"

namespace cohortex {

/// Built-in atlases in the orders in which other programs write them, such as "glasser-360:left-first".
std::vector<std::string> atlasOrderNames();

/// A built-in atlas, in its own order or in one of those. Throws UsageError for an unknown name.
Atlas atlasInOrder(const std::string& name);

/// Throws Ambiguity for an atlas whose usual orders fit the scans equally well.
void requireOneUsualOrder(const std::string& name);

}  // namespace cohortex
