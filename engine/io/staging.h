#pragma once

#include <filesystem>

// Files that belong together are written aside first, and then moved to their places. Both functions throw Error.
namespace cohortex {

/// With its parents, unless it exists. Only its owner can look inside.
void makePrivateFolder(const std::filesystem::path& path);

/// Moves a finished file to its place in one step. If it replaces a file, it takes that file's permissions.
void moveIntoPlace(const std::filesystem::path& staged, const std::filesystem::path& target);

}  // namespace cohortex
