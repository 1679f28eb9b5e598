#pragma once

#include "engine/io/array_file.h"

namespace cohortex {

/// A matrix for each numeric attribute of the edges, or one of 0 and 1 if they have none; an edge that is not listed is
/// 0. The nodes' names are "names", unless they are only counted. Throws Error with the cause.
std::vector<NamedArray> readGraphMl(const std::filesystem::path& path);

}  // namespace cohortex
