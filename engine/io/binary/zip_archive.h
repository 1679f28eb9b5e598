#pragma once

#include "engine/io/binary/guards.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;
struct zip_source;

namespace cohortex {

/// A zip archive. Its bytes and the guard must outlive it. Throws Error with the cause.
class ZipArchive {
public:
    ZipArchive(std::string_view bytes, SizeGuard& guard);

    /// Reads from the file only what is asked for.
    static ZipArchive onDisk(const std::filesystem::path& path, SizeGuard& guard);

    std::vector<std::string> names() const;

    /// Inflates no more than the entry declares, and verifies its checksum.
    std::string read(const std::string& name);

    /// At most the first `bytes` of an entry, unverified; nothing if it is damaged.
    std::string peek(const std::string& name, std::size_t bytes) const;

private:
    ZipArchive(zip_source* source, SizeGuard& guard);

    std::unique_ptr<zip, void (*)(zip*)> archive_;
    SizeGuard& guard_;
};

}  // namespace cohortex
