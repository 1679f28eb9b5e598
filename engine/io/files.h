#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cohortex {

/// Throws Error naming the file and the cause.
std::string readFile(const std::filesystem::path& path);

/// Replaces the file in one step: after a crash or a full disk it holds the old contents or the new ones.
void writeFile(const std::filesystem::path& path, std::string_view contents);

/// In hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace cohortex
