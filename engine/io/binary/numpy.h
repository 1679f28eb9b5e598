#pragma once

#include "engine/io/array_file.h"

#include <string_view>
#include <vector>

// Both throw Error with the cause.
namespace cohortex {

/// The one array of an .npy file, which has no name.
NamedArray parseNpy(std::string_view bytes);

std::vector<NamedArray> parseNpz(std::string_view bytes);

}  // namespace cohortex
