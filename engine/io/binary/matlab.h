#pragma once

#include "engine/io/array_file.h"

#include <filesystem>
#include <vector>

namespace cohortex {

/// A field of an array of structures is given like a cell array. Throws Error with the cause.
std::vector<NamedArray> readMatlab(const std::filesystem::path& path);

}  // namespace cohortex
