#pragma once

#include "engine/io/array_file.h"

namespace cohortex {

/// The matrices of a .netcc or .grid file under their titles, such as "CC", and the regions as "names". Throws Error
/// naming the file and the line.
std::vector<NamedArray> readAfniBlocks(const std::filesystem::path& path);

}  // namespace cohortex
