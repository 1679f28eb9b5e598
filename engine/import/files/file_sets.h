#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cohortex {

/// Files that hold the same measure of different scans.
struct FileSet {
    std::string glob;
    std::vector<std::filesystem::path> files;
    std::string measure;  ///< Sets with equal measures hold the same scans in another form.
    int preference = 0;   ///< Among those, the lowest is read.
};

/// Sorts scans into the kinds that their pipelines write, and one set of all others; the likeliest first. Files that
/// the user's glob has `chosen` are not parted by their acquisition.
std::vector<FileSet> sortIntoSets(const std::vector<std::filesystem::path>& files, bool chosen);

}  // namespace cohortex
