#include "tests/support/program.h"

#include "tests/support/patience.h"

#include <QCoreApplication>

namespace cohortex::test {

std::unique_ptr<QProcess> startCohortex(const QStringList& arguments, const QString& folder,
                                        const QStringList& environment) {
    auto variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        variables.remove(name);
    }
    for (const QString& entry : environment) {
        variables.insert(entry.section('=', 0, 0), entry.section('=', 1));
    }
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(variables);
    process->setWorkingDirectory(folder);
    process->start(QCoreApplication::applicationDirPath() + "/cohortex", arguments);
    process->waitForStarted();
    return process;
}

Finished waitFor(QProcess& process) {
    process.waitForFinished(kPatienceMilliseconds);
    const bool exited = process.state() == QProcess::NotRunning && process.error() != QProcess::FailedToStart &&
                        process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

Finished runCohortex(const QStringList& arguments, const QString& folder, const QStringList& environment) {
    return waitFor(*startCohortex(arguments, folder, environment));
}

}  // namespace cohortex::test
