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

/// True for a name that DPABI, CONN or a BIDS tool gave.
bool isPipelineFile(const std::filesystem::path& file);

/// True for what a pipeline writes beside the scans, such as confounds, masks and coverage.
bool isAncillaryFile(const std::filesystem::path& file);

/// Sorts scans into sets, the likeliest first. Files that the user's glob has `chosen` are parted only by form and
/// atlas.
std::vector<FileSet> sortIntoSets(const std::vector<std::filesystem::path>& files, bool chosen);

}  // namespace cohortex
