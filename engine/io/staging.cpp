#include "engine/io/staging.h"

#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"

namespace cohortex {

void makePrivateFolder(const std::filesystem::path& path) {
    using std::filesystem::perms;
    makeFolder(path);
    std::error_code unsupported;  // As on a FAT drive, which has no permissions.
    std::filesystem::permissions(path, perms::group_all | perms::others_all, std::filesystem::perm_options::remove,
                                 unsupported);
}

void moveIntoPlace(const std::filesystem::path& staged, const std::filesystem::path& target) {
    std::error_code failure;
    if (const auto replaced = std::filesystem::status(target, failure); std::filesystem::is_regular_file(replaced)) {
        std::filesystem::permissions(staged, replaced.permissions(), failure);
    }
    if (std::filesystem::rename(staged, target, failure); failure) {
        throw Error("Cannot write {}: {}.", utf8(target), failure.message());
    }
}

}  // namespace cohortex
