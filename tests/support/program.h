#pragma once

#include <QProcess>
#include <QStringList>
#include <memory>

namespace cohortex::test {

struct Finished {
    int status = -1;  ///< -1 if it crashed or did not end.
    QString out;
    QString err;
};

/// Starts the built program with no display. `environment` holds entries such as "LC_ALL=de_DE.UTF-8".
std::unique_ptr<QProcess> startCohortex(const QStringList& arguments, const QString& folder = {},
                                        const QStringList& environment = {});

Finished waitFor(QProcess& process);

Finished runCohortex(const QStringList& arguments, const QString& folder = {}, const QStringList& environment = {});

}  // namespace cohortex::test

#define VERIFY_DONE(finished)                                                                                          \
    do {                                                                                                               \
        const cohortex::test::Finished done = (finished);                                                              \
        QVERIFY2(done.status == 0, qPrintable(done.err));                                                              \
    } while (false)

#define VERIFY_FAILED(finished, words)                                                                                 \
    do {                                                                                                               \
        const cohortex::test::Finished failed = (finished);                                                            \
        QVERIFY2(failed.status > 0 && failed.err.contains(words), qPrintable(failed.err));                             \
    } while (false)
