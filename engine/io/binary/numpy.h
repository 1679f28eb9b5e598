#pragma once

#include "engine/io/array_file.h"
#include "engine/io/binary/outline.h"

#include <filesystem>
#include <string_view>
#include <vector>

// All throw Error with the cause.
namespace cohortex {

/// The one array of an .npy file, which has no name.
NamedArray parseNpy(std::string_view bytes);

std::vector<NamedArray> parseNpz(std::string_view bytes);

/// Both read only the headers, and leave out any that is unsound for the parser to explain.
std::vector<Outline> outlineNpy(const std::filesystem::path& path);
std::vector<Outline> outlineNpz(const std::filesystem::path& path);

}  // namespace cohortex
