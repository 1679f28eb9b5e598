#pragma once

#include "engine/import/files/file_sets.h"

namespace cohortex {

/// Parts a set wherever folders, or the first words of names, hold the same people again, as "FA/s01" and "RS/s01" do.
/// Numbered sessions and evident groups are not parted; named visits are given both apart and together.
/// The glob of each part also names its folders below `root`.
std::vector<FileSet> parallelSets(const FileSet& set, const std::filesystem::path& root);

/// What the set's files have in common from `root` down, such as "txt/*/", to go before a pattern of names.
std::string sharedFolders(const FileSet& set, const std::filesystem::path& root);

}  // namespace cohortex
