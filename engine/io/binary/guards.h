#pragma once

#include "engine/core/error.h"
#include "engine/core/platform.h"

#include <filesystem>

namespace cohortex {

/// Adds up what a file claims to hold, so that it is refused before anything of that size is allocated.
class SizeGuard {
public:
    explicit SizeGuard(double fileBytes) : fileBytes_(fileBytes) {}

    /// Throws Error with the sizes if the claims so far exceed the memory, or what data of the file's size inflates to.
    void claim(double bytes);

private:
    double fileBytes_;
    double claimed_ = 0;
};

/// Throws Error with the cause if the file cannot be reached.
double fileBytes(const std::filesystem::path& path);

/// Calls `read`, and puts the file's name in front of the cause of any Error.
template <typename Read>
auto namingFile(const std::filesystem::path& path, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error("Cannot read {}. {}", utf8(path), error.what());
    }
}

}  // namespace cohortex
