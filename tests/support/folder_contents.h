#pragma once

#include "engine/core/platform.h"
#include "engine/io/files.h"

#include <map>

namespace cohortex::test {

/// What a folder holds, by name; a sub-folder counts as an empty file.
inline std::map<std::string, std::string> folderContents(const std::filesystem::path& folder) {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        contents[fileName(entry.path())] = entry.is_directory() ? "" : readFile(entry.path());
    }
    return contents;
}

}  // namespace cohortex::test
