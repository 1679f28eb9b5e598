#include "tests/support/test_registry.h"

#include <QFileInfo>
#include <QMap>

namespace cohortex::test {
namespace {

constexpr int kSkipStatus = 77;
bool dataWasMissing = false;

auto& registeredTests() {
    static QMap<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

}  // namespace

bool registerTest(const char* sourceFile, std::function<std::unique_ptr<QObject>()> create) {
    registeredTests()[QFileInfo(sourceFile).baseName()] = std::move(create);
    return true;
}

int runRegisteredTest(QStringList arguments) {
    if (!registeredTests().contains(arguments.value(1))) {
        qCritical().noquote() << "Name one of:" << registeredTests().keys().join(", ");
        return 2;
    }
    const auto test = registeredTests()[arguments.takeAt(1)]();
    try {
        if (QTest::qExec(test.get(), arguments) != 0) {
            return 1;
        }
    } catch (const std::exception& error) {
        qCritical() << error.what();
        return 1;
    }
    return dataWasMissing ? kSkipStatus : 0;
}

void noteMissingData() {
    dataWasMissing = true;
}

}  // namespace cohortex::test
