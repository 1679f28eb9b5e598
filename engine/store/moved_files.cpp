#include "engine/store/moved_files.h"

#include "engine/import/assembly.h"

#include <functional>
#include <numeric>

namespace cohortex {
namespace {

/// The longest ending of the path that leads to something; else the path itself.
std::filesystem::path foundNear(const std::filesystem::path& recorded, const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    constexpr int kFoldersAbove = 3;
    const fs::path names = recorded.relative_path();
    for (auto first = names.begin(); first != names.end(); ++first) {
        const fs::path ending = std::accumulate(first, names.end(), fs::path(), std::divides());
        fs::path place = folder;
        for (int level = 0; level <= kFoldersAbove; ++level, place = place.parent_path()) {
            if (std::error_code missing; fs::exists(place / ending, missing)) {
                return place / ending;
            }
        }
    }
    return recorded;
}

}  // namespace

Recipe withFilesNear(Recipe recipe, const std::filesystem::path& folder) {
    const std::filesystem::path start = std::filesystem::canonical(folder);
    changePaths(recipe.source, [&](const std::filesystem::path& path) { return foundNear(path, start); });
    return recipe;
}

}  // namespace cohortex
