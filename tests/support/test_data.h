#pragma once

#include <QTest>
#include <filesystem>
#include <string>

namespace cohortex::test {

/// A file below tests/fixtures.
std::filesystem::path fixture(const std::string& name);

bool hasRealData();

/// The folder of a real cohort, such as "abide_ho", unpacked on first use; "formats" holds the single samples.
std::filesystem::path realData(const std::string& name);

}  // namespace cohortex::test

#define SKIP_WITHOUT_REAL_DATA()                                                                                       \
    if (!cohortex::test::hasRealData()) {                                                                              \
        QSKIP("../shared/data is not there");                                                                          \
    }
