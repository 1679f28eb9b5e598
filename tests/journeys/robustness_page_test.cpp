#include "engine/core/platform.h"
#include "engine/store/cluster/cluster_job.h"
#include "tests/engine/analysis/robustness/planted_study.h"
#include "tests/journeys/journey.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"

#include <QLineEdit>
#include <QMenu>
#include <QTemporaryDir>
#include <atomic>
#include <latch>

#include <QImage>

namespace cohortex::test {

class RobustnessJourney : public QObject {
    Q_OBJECT

    /// Holds the worker that keeps the fourth analysis.
    struct HeldStore : MemoryStore {
        void keepAnalysis(const StoredAnalysisPtr& analysis) override {
            MemoryStore::keepAnalysis(analysis);
            if (++kept == 4) {
                release.wait();
            }
        }

        std::atomic<int> kept = 0;
        std::latch release{1};
    };

    static void openPlanted(Journey& journey, Planted planted) {
        journey.openSmallCohort();
        journey.workspace.open(PlantedStudy(simulatedSeries(98, 10, 1), planted, 1).cohort());
        journey.workspace.setFindingsRequest({.permutations = 199});
        journey.settle();
    }

    static int rowCount(Journey& journey, const QString& table = "robustnessForest") {
        return journey.find<QAbstractItemView>(table).model()->rowCount();
    }

    static QStringList rowTitled(Journey& journey, const QString& title) {
        for (int row = 0; row < rowCount(journey); ++row) {
            if (journey.row("robustnessForest", row).front() == title) {
                return journey.row("robustnessForest", row);
            }
        }
        throw std::runtime_error("No row is " + title.toStdString());
    }

private slots:
    void oneClickOnFindingsNamesTheSite() {
        Journey journey;
        openPlanted(journey, Planted::OneSite);
        journey.goTo("cohort");
        QVERIFY(!journey.shows("doesItHold"));
        journey.goTo("findings");
        journey.settle();
        journey.click("doesItHold");
        journey.settle();
        QCOMPARE(journey.window.currentPage(), "robustness");
        QVERIFY2(journey.text("robustnessSentence").startsWith("The finding hangs on site B"),
                 qPrintable(journey.text("robustnessSentence")));
        QCOMPARE(rowTitled(journey, "Without site B").back(), "Lost");
        QCOMPARE(rowTitled(journey, "Without site A").back(), "Holds");
        QVERIFY(rowCount(journey, "robustnessSurvival") > rowTitled(journey, "Default")[4].toInt());

        const QTemporaryDir folder;
        journey.openMenu("robustnessExport").actions().front()->trigger();
        journey.chooseFile(folder.filePath("forest.png"));
        QVERIFY(QImage(folder.filePath("forest.png")).width() > 2000);
    }

    void aPredictionFillsInPausesAndHolds() {
        Journey journey;
        openPlanted(journey, Planted::TrueEffect);
        const auto store = std::make_shared<HeldStore>();
        journey.workspace.setResultStore(store);
        emit journey.workspace.trainingRequested();
        journey.settle();
        journey.goTo("results");
        journey.settle();
        store->kept = 0;
        const StudyPlan plan = journey.workspace.plan();
        journey.click("doesItHold");
        const bool filling = QTest::qWaitFor([&] { return journey.text("robustnessSentence").contains("under 2 of"); },
                                             kPatienceMilliseconds);
        journey.click("robustnessPause");
        store->release.count_down();
        journey.settle();
        QVERIFY(filling);
        QCOMPARE(journey.row("robustnessForest", 2).back(), "Holds");
        QCOMPARE(journey.row("robustnessForest", 6).back(), "");
        QCOMPARE(journey.text("robustnessRun"), "Resume");

        journey.click("robustnessRun");
        journey.settle();
        QCOMPARE(store->kept.load(), rowCount(journey));
        QCOMPARE(journey.text("robustnessSentence"),
                 QString("The prediction held under all %1 other choices.").arg(rowCount(journey) - 1));
        QVERIFY(journey.workspace.plan() == plan);
    }

    void theUserAddsAFilterAndCrossesChoices() {
        Journey journey;
        openPlanted(journey, Planted::TrueEffect);
        journey.goTo("robustness");
        journey.clickTab("robustnessTabs", "Findings");
        journey.settle();
        const int suggested = rowCount(journey);
        QVERIFY(suggested > 10 && !journey.workspace.work().robustness);

        journey.choose("robustnessColumn", "sex");
        journey.type("robustnessValues", "X");
        QVERIFY(journey.text("errorBanner").startsWith("No row has 'X'"));
        journey.choose("robustnessColumn", "age");
        journey.type("robustnessValues", "20:45");
        journey.settle();
        QCOMPARE(rowTitled(journey, "Only age=20:45").back(), "Holds");

        QMenu& menu = journey.openMenu("robustnessCross");
        journey.tickItem("robustnessCrossList", 0);
        journey.tickItem("robustnessCrossList", 1);
        journey.tickItem("robustnessCrossList", suggested - 1);
        menu.close();
        journey.settle();
        QCOMPARE(rowCount(journey), suggested + 1 + 2);
        QVERIFY(rowTitled(journey, "Without site B + only age=20:45")[1].toInt() <
                rowTitled(journey, "Only age=20:45")[1].toInt());

        journey.click("robustnessClear");
        journey.settle();
        QCOMPARE(rowCount(journey), suggested);

        journey.workspace.setSubset(makeSubset(journey.workspace.cohort(), {.selection = {.where = {{"sex", "F"}}}}));
        journey.settle();
        QCOMPARE(journey.row("robustnessForest", 0)[1], "");
        QCOMPARE(journey.text("robustnessRun"), "Check");
    }

    void theCommunitiesAreCheckedFromTheirPage() {
        Journey journey;
        journey.openSmallCohort();
        journey.goTo("communities");
        journey.settle();
        journey.click("doesItHold");
        journey.settle();
        QVERIFY2(journey.text("robustnessSentence").contains("communities"),
                 qPrintable(journey.text("robustnessSentence")));
        QVERIFY(rowTitled(journey, "Communities = 6")[5].toDouble() < rowTitled(journey, "Default")[5].toDouble());
    }

    void aClustersChoicesAreMergedIntoThePage() {
        const QTemporaryDir scratch;
        Journey journey;
        openPlanted(journey, Planted::TrueEffect);
        journey.goTo("robustness");
        journey.clickTab("robustnessTabs", "Findings");
        journey.click("robustnessCluster");
        journey.find<QLineEdit>("clusterFolder").setText(scratch.filePath("job"));
        journey.type("clusterParts", "2");
        journey.click("clusterWrite");
        journey.settle();
        const ClusterJob job(utf8Path(scratch.filePath("job").toStdString()));
        job.runPart(1, {});
        job.runPart(2, {});
        journey.click("clusterMerge");
        journey.settle();
        QVERIFY2(journey.text("robustnessSentence").startsWith("The finding held under all"),
                 qPrintable(journey.text("robustnessSentence")));
    }
};

COHORTEX_TEST(RobustnessJourney)

}  // namespace cohortex::test

#include "robustness_page_test.moc"
