#pragma once

#include "engine/cohort/atlas.h"

#include <filesystem>

namespace cohortex {

/// Regions from a table, a list of names, a list of coordinates or a BrainNet .node file. What the file does not give
/// is left empty. Throws Error naming the file and the cause.
Atlas readRegionFile(const std::filesystem::path& file);

}  // namespace cohortex
