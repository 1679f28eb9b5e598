#pragma once

#include "engine/io/binary/guards.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace cohortex {

/// A zip archive in memory. The bytes and the guard must outlive it. Throws Error with the cause.
class ZipArchive {
public:
    ZipArchive(std::string_view bytes, SizeGuard& guard);

    std::vector<std::string> names() const;

    /// Inflates no more than the entry declares, and verifies its checksum.
    std::string read(const std::string& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    SizeGuard& guard_;
};

}  // namespace cohortex
