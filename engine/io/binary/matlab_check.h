#pragma once

#include <filesystem>

namespace cohortex {

/// Counts the variables of a version 5 MATLAB file, and throws Error if one is cut off or fails its checksum.
/// matio checks neither, and would hand over wrong numbers.
int countIntactVariables(const std::filesystem::path& path);

}  // namespace cohortex
