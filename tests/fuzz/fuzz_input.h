#pragma once

#include "engine/core/error.h"
#include "engine/core/platform.h"

#include <QTemporaryDir>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace cohortex::test {

/// Each target defines this. It may throw Error; anything else is a fault.
void fuzz(std::string_view input);

inline std::filesystem::path scratchFile(const char* name, std::string_view contents = {}) {
    static const QTemporaryDir folder;
    std::filesystem::path path = utf8Path(folder.filePath(name).toStdString());
    std::ofstream(path, std::ios::binary) << contents;
    return path;
}

}  // namespace cohortex::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    cohortex::test::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
} catch (const cohortex::Error&) {
    return 0;
}
