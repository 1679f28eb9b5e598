#include "engine/core/platform.h"
#include "engine/store/cluster/cluster_job.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"

#include <QAction>
#include <QLineEdit>
#include <QTemporaryDir>

namespace cohortex::test {

class ClusterJourneyTest : public QObject {
    Q_OBJECT

    static void openDialogOn(Journey& user, const QString& folder) {
        user.find<QAction>("clusterAction").trigger();
        user.find<QLineEdit>("clusterFolder").setText(folder);
    }

    static QString press(Journey& user, const QString& button) {
        user.click(button);
        user.settle();
        return user.text("clusterStatus");
    }

private slots:
    /// Hides any Slurm that this computer has.
    void initTestCase() { qputenv("PATH", QCoreApplication::applicationDirPath().toUtf8()); }

    void thePagesOfferTheirOwnStudy() {
        for (const auto& [page, study] :
             {std::pair<QString, QString>{"train", "An evaluation"}, {"sweep", "A sweep"}}) {
            Journey user;
            user.openSmallCohort();
            user.goTo(page);
            user.click(page + "Cluster");
            user.settle();
            QVERIFY2(user.text("clusterStudy").startsWith(study), qPrintable(user.text("clusterStudy")));
        }
    }

    void writesAJobThatAnotherWindowMerges() {
        const QTemporaryDir scratch;
        const QString folder = scratch.filePath("my job");
        Journey author;
        author.openSmallCohort();
        openDialogOn(author, folder);
        author.type("clusterParts", "2");
        author.type("cluster-time", "soon");
        QVERIFY(press(author, "clusterWrite").contains("such as 2:00:00"));
        QVERIFY(!QFile::exists(folder));
        author.type("cluster-time", "30");
        QVERIFY(press(author, "clusterWrite").startsWith("Wrote 2 parts"));
        QVERIFY(author.text("clusterStudy").contains("40 subjects (simulated)"));

        const ClusterJob job(utf8Path(folder.toStdString()));
        job.runPart(1, {});
        Journey reader;
        openDialogOn(reader, folder);
        QVERIFY(press(reader, "clusterMerge").endsWith("Missing: 2."));
        job.runPart(2, {});
        QCOMPARE(press(reader, "clusterCheck"), "2 of 2 parts are finished.");
        reader.click("clusterMerge");
        reader.settle();

        QCOMPARE(reader.window.currentPage(), "results");
        MemoryStore store;
        const auto local = runStudy(*author.workspace.cohort(), author.workspace.plan(), store, {});
        QCOMPARE(reader.workspace.shownRun()->result->methods.front().summary.pairRoc.mean,
                 local->methods.front().summary.pairRoc.mean);
    }
};

COHORTEX_TEST(ClusterJourneyTest)

}  // namespace cohortex::test

#include "cluster_journey_test.moc"
