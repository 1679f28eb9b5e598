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

/// Sorts files by what their names are apart from their numbers, with a glob for each kind; the largest first.
/// `people` has the owner of each. Names that end alike and are of different people, as those of sites are, are one
/// kind. A kind that no glob picks alone is left out.
std::vector<FileSet> kindsOfFiles(const std::vector<std::filesystem::path>& files,
                                  const std::vector<std::string>& people);

}  // namespace cohortex
