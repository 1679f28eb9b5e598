#pragma once

#include <filesystem>
#include <vector>

namespace cohortex {

struct MatlabContents {
    /// The first byte and the end of each variable that is no object; none for version 7.3, which HDF5 checks.
    std::vector<std::pair<long long, long long>> variables;
    bool hasObjects = false;
};

/// Throws Error for a file that is not MATLAB's, and if a variable is cut off, claims more than it holds or fails its
/// checksum. matio checks none of these: it would allocate what is claimed, and hand over wrong numbers. Also throws
/// if the scans are over a limit.
MatlabContents checkMatlab(const std::filesystem::path& path);

}  // namespace cohortex
