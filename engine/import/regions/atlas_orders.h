#pragma once

#include "engine/cohort/atlas.h"
#include "engine/core/ambiguity.h"

namespace cohortex {

/// Its two usual orders differ only in which side is first, so its name alone says neither.
constexpr const char* kGlasserAtlas = "glasser-360";

/// Built-in atlases in the orders in which other programs write them, such as "glasser-360:left-first".
std::vector<Ambiguity::Choice> atlasOrders();
std::vector<std::string> atlasOrderNames();

/// A built-in atlas, in its own order or in one of those. Throws UsageError for an unknown name.
Atlas atlasInOrder(const std::string& name);

}  // namespace cohortex
