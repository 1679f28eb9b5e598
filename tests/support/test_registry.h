#pragma once

#include <QObject>
#include <QTest>
#include <functional>
#include <memory>

namespace cohortex::test {

bool registerTest(const char* sourceFile, std::function<std::unique_ptr<QObject>()> create);

/// Runs the test class of the file whose stem is the first argument; the other arguments go to Qt Test.
/// Returns 77, which CTest reports as a skip, if nothing failed and real data was missing.
int runRegisteredTest(QStringList arguments);

void noteMissingData();

}  // namespace cohortex::test

#define COHORTEX_TEST(Class)                                                                                           \
    const bool registered##Class = cohortex::test::registerTest(__FILE__, [] { return std::make_unique<Class>(); });
