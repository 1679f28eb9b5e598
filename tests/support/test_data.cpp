#include "tests/support/test_data.h"

#include "engine/core/error.h"
#include "tests/support/test_registry.h"

#include <QLockFile>
#include <QProcess>

namespace cohortex::test {
namespace {

std::filesystem::path folderFromEnvironment(const char* variable) {
    if (qEnvironmentVariableIsEmpty(variable)) {
        throw Error("{} is not set; run the tests through ctest", variable);
    }
    return qEnvironmentVariable(variable).toStdString();
}

}  // namespace

std::filesystem::path fixture(const std::string& name) {
    return folderFromEnvironment("COHORTEX_FIXTURES") / name;
}

bool hasRealData() {
    const bool present = std::filesystem::is_directory(folderFromEnvironment("COHORTEX_SHARED") / "data");
    if (!present) {
        noteMissingData();
    }
    return present;
}

std::filesystem::path realData(const std::string& name) {
    const auto data = folderFromEnvironment("COHORTEX_SHARED") / "data";
    if (std::filesystem::is_directory(data / name)) {
        return data / name;
    }
    const auto unpacked = folderFromEnvironment("COHORTEX_UNPACKED");
    const auto staging = unpacked / (name + ".partial");
    std::filesystem::create_directories(unpacked);
    QLockFile lock(QString::fromStdString((unpacked / (name + ".lock")).string()));
    lock.setStaleLockTime(0);
    lock.lock();
    if (!std::filesystem::exists(unpacked / name)) {
        std::filesystem::create_directories(staging);
        const auto archive = (data / (name + ".tar.xz")).string();
        if (QProcess::execute("cmake", {"-E", "chdir", staging.c_str(), "cmake", "-E", "tar", "xf", archive.c_str()}) !=
            0) {
            throw Error("Could not unpack {}", archive);
        }
        std::filesystem::rename(staging / name, unpacked / name);
    }
    return unpacked / name;
}

}  // namespace cohortex::test
