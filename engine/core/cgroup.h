#pragma once

#include <filesystem>

namespace cohortex {

/// The least limit on the memory of this process's control group and of its parents, as Slurm and containers set it.
/// Infinite if there is none. `root` holds proc and sys.
double cgroupMemoryLimit(const std::filesystem::path& root = "/");

}  // namespace cohortex
