#include "tests/support/abide_server.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>

namespace cohortex::test {

class DownloadTest : public QObject {
    Q_OBJECT

private slots:
    void theTermsComeFirstAndThePrintedCommandOpensTheCohort() {
        AbideServer server;
        const QTemporaryDir folder;
        QStringList words{"download", "abide",    "--source", server.address().c_str(),
                          "--sites",  "NYU,YALE", "--out",    "abide"};

        const Finished refused = runCohortex(words, folder.path());
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.err.contains("non-commercial"));
        QVERIFY(server.takeRequests().isEmpty());
        QVERIFY(QDir(folder.path()).isEmpty());

        const Finished done = runCohortex(words << "--accept-terms", folder.path());
        QVERIFY2(done.out.startsWith("Downloaded 14 scans"), qPrintable(done.err));
        const QStringList printed = done.out.section('\n', 1, 1).remove('\'').split(' ').mid(1);
        const Finished opened = runCohortex(QStringList{"inspect"} + printed, folder.path());
        QVERIFY2(opened.status == 0 && opened.out.contains("autism"), qPrintable(opened.err));
    }
};

COHORTEX_TEST(DownloadTest)

}  // namespace cohortex::test

#include "download_test.moc"
