#pragma once

#include <QCoreApplication>
#include <QTemporaryDir>

namespace cohortex::test {

/// While it lives, settings, recent work and recovery files are neither the user's nor another test's.
/// Make it before the application.
class PrivateHome {
public:
    PrivateHome() {
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
            qputenv(variable, folder_.path().toUtf8());
        }
        QCoreApplication::setOrganizationName("cohortex");
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    }

private:
    QTemporaryDir folder_;
};

}  // namespace cohortex::test
