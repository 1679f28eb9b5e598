#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/ambiguity.h"
#include "engine/core/job.h"
#include "engine/import/files/file_sets.h"

#include <filesystem>
#include <vector>

namespace cohortex {

/// Columns that the scans' own places give: their folders, and the first and last words in which their names differ.
constexpr const char* kFolderColumn = "folder";
constexpr const char* kSubfolderColumn = "subfolder";
constexpr const char* kPrefixColumn = "prefix";
constexpr const char* kSuffixColumn = "suffix";

struct Discovery {
    std::filesystem::path root;                    ///< The folder that was searched, or that holds the one file.
    std::vector<FileSet> sets;                     ///< At least one; the likeliest first.
    std::vector<std::filesystem::path> sideFiles;  ///< Below the path, and no scans: tables, names, coordinates.
    std::vector<std::filesystem::path> nearby;     ///< Such files beside the path or the table.
    std::vector<std::filesystem::path> files;      ///< All that are below the path.
};

/// Lists the files without reading the scans. Throws Error if the path is missing or holds no scans.
Discovery discoverFiles(const Recipe& recipe, const Job& job);

/// For scans that a list names: the side files in and beside the folder that holds them all. It has no sets.
Discovery discoverBeside(const std::vector<std::filesystem::path>& scans, const Recipe& recipe, const Job& job);

/// An answer for each set that holds another measure. A few stray files are no alternative to a whole cohort.
std::vector<Ambiguity::Choice> choicesOfSets(const std::vector<FileSet>& sets, const std::filesystem::path& root);

/// Throws Ambiguity if the sets hold different measures, such as two atlases.
const FileSet& chosenFileSet(const Discovery& discovery);

/// As patterns see it.
std::string pathBelow(const std::filesystem::path& root, const std::filesystem::path& file);

/// Whether a search would consider a file with this ending.
bool isReadableFile(const std::filesystem::path& file);

}  // namespace cohortex
