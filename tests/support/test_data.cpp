#include "tests/support/test_data.h"

#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "tests/support/test_registry.h"

#include <QLockFile>
#include <QProcess>

namespace cohortex::test {
namespace {

std::filesystem::path folderFromEnvironment(const char* variable) {
    if (qEnvironmentVariableIsEmpty(variable)) {
        throw Error("{} is not set; run the tests through ctest", variable);
    }
    return utf8Path(qEnvironmentVariable(variable).toStdString());
}

}  // namespace

std::filesystem::path fixture(const std::string& name) {
    return folderFromEnvironment("COHORTEX_FIXTURES") / utf8Path(name);
}

bool hasRealData() {
    const bool present = std::filesystem::is_directory(folderFromEnvironment("COHORTEX_SHARED") / "data");
    if (!present) {
        noteMissingData();
    }
    return present;
}

std::filesystem::path realData(const std::string& name) {
    auto folder = folderFromEnvironment("COHORTEX_SHARED") / "data" / utf8Path(name);
    if (std::filesystem::is_directory(folder)) {
        return folder;
    }
    auto unpacked = folderFromEnvironment("COHORTEX_UNPACKED") / utf8Path(name);
    std::filesystem::create_directories(unpacked.parent_path());
    QLockFile lock(QString::fromStdString(utf8(unpacked) + ".lock"));
    lock.setStaleLockTime(0);
    lock.lock();
    if (!std::filesystem::exists(unpacked)) {
        const auto staging = utf8Path(utf8(unpacked) + ".partial");
        std::filesystem::create_directories(staging);
        const std::string archive = utf8(folder) + ".tar.xz";
        if (QProcess::execute("cmake", {"-E", "chdir", QString::fromStdString(utf8(staging)), "cmake", "-E", "tar",
                                        "xf", QString::fromStdString(archive)}) != 0) {
            throw Error("Could not unpack {}", archive);
        }
        std::filesystem::rename(staging / unpacked.filename(), unpacked);
    }
    return unpacked;
}

}  // namespace cohortex::test
