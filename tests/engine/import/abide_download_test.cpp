#include "engine/core/platform.h"
#include "engine/import/download/abide.h"
#include "engine/import/import_cohort.h"
#include "engine/io/files.h"
#include "tests/support/abide_server.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QDirIterator>
#include <QTemporaryDir>
#include <QTimer>

namespace cohortex::test {

constexpr const char* kFifthScan = "NYU_5_rois_ho.1D";

struct DownloadScene {
    AbideServer server;
    QTemporaryDir folder;
    AbideRequest request{
        .folder = utf8Path(folder.filePath("abide").toStdString()), .sites = {"nyu"}, .source = server.address()};

    /// The number of files in the folder, or -1 if any of them differs from the server's.
    int wholeFiles() const {
        int count = 0;
        for (QDirIterator files(folder.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            const std::string contents = readFile(utf8Path(files.next().toStdString()));
            if (contents != AbideServer::contentsOf(files.fileName())) {
                return -1;
            }
        }
        return count;
    }
};

class AbideDownloadTest : public QObject {
    Q_OBJECT

    using Fault = AbideServer::Fault;

private slots:
    void theChosenSitesArriveAndOpen() {
        DownloadScene scene;
        const AbideDownload download = downloadAbide(scene.request, {});
        QCOMPARE(download.fetched, 12);
        QCOMPARE(scene.wholeFiles(), 13);
        const Cohort cohort = importCohort(download.recipe, {});
        QCOMPARE(cohort.groupSizes(), (std::vector{6, 6}));
        QCOMPARE(cohort.groups[cohort.positiveGroup], std::string("autism"));

        scene.server.takeRequests();
        scene.request.sites = {};
        scene.request.everyScan = true;
        QCOMPARE(downloadAbide(scene.request, {}).alreadyThere, 12);
        QCOMPARE(scene.server.takeRequests().size(), 3);
    }

    void passingFaultsAreRetried() {
        DownloadScene scene;
        scene.server.fail(kFifthScan, {Fault::CutOff, Fault::Unavailable});
        QCOMPARE(downloadAbide(scene.request, {}).fetched, 12);
        QCOMPARE(scene.wholeFiles(), 13);
    }

    void redirectsAreFollowed() {
        DownloadScene scene;
        scene.server.fail(kFifthScan, std::vector(4, Fault::Redirect));
        QCOMPARE(downloadAbide(scene.request, {}).fetched, 12);
        QCOMPARE(scene.wholeFiles(), 13);
    }

    void aKeyThatTheBucketDeniesIsOnlyMissing() {
        DownloadScene scene;
        scene.server.fail(kFifthScan, std::vector(100, Fault::AccessDenied));
        QCOMPARE(downloadAbide(scene.request, {}).unavailable, std::vector<std::string>{kFifthScan});
        QCOMPARE(scene.wholeFiles(), 12);
    }

    void aLastingFaultLeavesOnlyWholeFilesAndResumes_data() {
        QTest::addColumn<Fault>("fault");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut") << Fault::CutOff << "the connection broke";
        QTest::newRow("cut at a line's end") << Fault::CutOffWithoutLength << "may be cut off";
        QTest::newRow("busy") << Fault::Unavailable << "status 503";
        QTest::newRow("redirected without end") << Fault::Redirect << "more than 5 times";
        QTest::newRow("redirected off the web") << Fault::RedirectToFile << "Cannot download";
        QTest::newRow("blocked") << Fault::Blocked << "proxy or firewall";
        QTest::newRow("sign-in page") << Fault::SignInPage << "not a time series";
        QTest::newRow("oversized") << Fault::Oversized << "larger than";
    }

    void aLastingFaultLeavesOnlyWholeFilesAndResumes() {
        QFETCH(Fault, fault);
        QFETCH(QString, cause);
        DownloadScene scene;
        scene.server.fail(kFifthScan, std::vector(100, fault));
        VERIFY_REFUSED(downloadAbide(scene.request, {}), cause);
        QCOMPARE(scene.wholeFiles(), 5);

        scene.server.fail(kFifthScan, {});
        QCOMPARE(downloadAbide(scene.request, {}).fetched, 8);
        QCOMPARE(scene.wholeFiles(), 13);
    }

    void aSilentServerDoesNotHoldUpCancelling() {
        DownloadScene scene;
        scene.server.fail(kFifthScan, {Fault::Silence});
        std::stop_source stop;
        const Job job{stop.get_token(), [&](const Progress& progress) {
                          if (progress.fraction > 0.3) {
                              QTimer::singleShot(0, this, [&] { stop.request_stop(); });
                          }
                      }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, downloadAbide(scene.request, job));
        QCOMPARE(scene.wholeFiles(), 5);
    }

    void whatTheServerLacksIsReported() {
        DownloadScene scene;
        scene.server.fail("Phenotypic_V1_0b_preprocessed1.csv", {Fault::SignInPage});
        VERIFY_REFUSED(downloadAbide(scene.request, {}), "not ABIDE's subject table");
        QVERIFY(!std::filesystem::exists(scene.request.folder));
        scene.server.fail(kFifthScan, {Fault::NotFound});
        QCOMPARE(downloadAbide(scene.request, {}).unavailable, std::vector<std::string>{kFifthScan});
        scene.request.atlas = "aal-116";
        VERIFY_REFUSED(downloadAbide(scene.request, {}), "none of the 12 chosen scans");
    }

    void aWrongChoiceNeverReachesTheServer() {
        DownloadScene scene;
        scene.request.sites = {"NUY"};
        VERIFY_REFUSED(downloadAbide(scene.request, {}), "no site 'NUY'");
        QVERIFY(scene.server.takeRequests().isEmpty());
    }

    void anIdCannotLeaveTheFolder() {
        DownloadScene scene;
        scene.request.everyScan = true;
        makeFolder(scene.request.folder);
        writeFile(scene.request.folder / "Phenotypic_V1_0b_preprocessed1.csv", "SITE_ID,FILE_ID\nNYU,../../x\n");
        VERIFY_REFUSED(downloadAbide(scene.request, {}), "cannot be the name of a scan");
    }
};

COHORTEX_TEST(AbideDownloadTest)

}  // namespace cohortex::test

#include "abide_download_test.moc"
