#include "tests/journeys/private_home.h"
#include "tests/support/test_registry.h"

#include <QApplication>

int main(int argc, char** argv) {
    const cohortex::test::PrivateHome home;
    const QApplication application(argc, argv);
    return cohortex::test::runRegisteredTest(QApplication::arguments());
}
