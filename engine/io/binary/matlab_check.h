#pragma once

#include <filesystem>

namespace cohortex {

/// Counts the variables of a version 5 MATLAB file; 0 for version 7.3, which HDF5 checks. Throws Error for any other
/// file, and if a variable is cut off, claims more than it holds or fails its checksum. matio checks none of these:
/// it would allocate what is claimed, and hand over wrong numbers. Also throws if the scans are over a limit.
int countIntactVariables(const std::filesystem::path& path);

}  // namespace cohortex
