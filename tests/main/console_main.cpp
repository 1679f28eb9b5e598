#include "engine/core/workers.h"
#include "tests/support/test_registry.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const cohortex::Workers workers;
    return cohortex::test::runRegisteredTest(QCoreApplication::arguments());
}
