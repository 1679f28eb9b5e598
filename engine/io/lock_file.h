#pragma once

#include <QLockFile>
#include <filesystem>
#include <memory>

namespace cohortex {

/// Null if a living process holds the lock. Where the file cannot be made, the result holds nothing.
/// Throws Error if the file is there and its file system has no locks.
std::unique_ptr<QLockFile> takeLock(const std::filesystem::path& path);

}  // namespace cohortex
