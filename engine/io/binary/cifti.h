#pragma once

#include "engine/io/array_file.h"

#include <filesystem>
#include <vector>

namespace cohortex {

/// Throws Error with the cause.
std::vector<NamedArray> readCifti(const std::filesystem::path& path);

}  // namespace cohortex
