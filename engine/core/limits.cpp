#include "engine/core/limits.h"

#include "engine/core/error.h"
#include "engine/core/platform.h"

namespace cohortex {

void requireMemory(double bytes, const std::string& what) {
    if (bytes > memoryBytes()) {
        throw Error("{} would need {} of memory, and this computer has {}.", what, byteText(bytes),
                    byteText(memoryBytes()));
    }
}

void requireRegionLimit(long long regions, const std::string& what) {
    if (regions > kMaxRegions) {
        throw Error("{} has {} regions, and the limit is {}.", what, regions, kMaxRegions);
    }
}

void requireSubjectLimit(long long scans, const std::string& what) {
    if (scans > kMaxSubjects) {
        throw Error("{} has {} scans, and the limit is {}.", what, scans, kMaxSubjects);
    }
}

std::string byteText(double bytes) {
    return bytes >= 1e9 ? fmt::format("{:.1f} GB", bytes / 1e9) : fmt::format("{:.1f} MB", bytes / 1e6);
}

}  // namespace cohortex
