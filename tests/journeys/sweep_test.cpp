#include "tests/journeys/journey.h"
#include "tests/support/counting_store.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/sweep_figures.h"
#include "ui/pages/sweep/filmstrip.h"
#include "ui/widgets/range_slider.h"

#include <QComboBox>
#include <QMenu>
#include <latch>

namespace cohortex {

class SweepJourney : public QObject {
    Q_OBJECT

    static std::shared_ptr<test::CountingStore>
    openSweepPage(test::Journey& journey, const DemoOptions& demo = {.subjects = 40, .regions = 16}) {
        journey.openSmallCohort(demo);
        auto store = std::make_shared<test::CountingStore>();
        journey.workspace.setResultStore(store);
        journey.goTo("sweep");
        journey.type("sweepRepeats", "2");
        return store;
    }

    /// Starts the walks' grid, and clicks `button` while the workers are held after a few fits.
    static void interruptWith(test::Journey& journey, test::CountingStore& store, const QString& button) {
        const auto release = std::make_shared<std::latch>(1);
        store.onKeep = [release](int count) {
            if (count > 5) {
                release->wait();
            }
        };
        journey.click("sweepWalksPreset");
        const bool filling = QTest::qWaitFor(
            [&] {
                const auto& map = journey.figure("sweepPlot").heatMap;
                return map && map->values.array().isFinite().any();
            },
            test::kPatienceMilliseconds);
        journey.click(button);
        release->count_down();
        journey.settle();
        QVERIFY(filling);
        QVERIFY(journey.figure("sweepPlot").heatMap->values.hasNaN());
    }

private slots:
    void withoutACohortThePageSaysWhatToDo() {
        test::Journey journey;
        journey.goTo("sweep");
        QVERIFY(journey.shows("openDemo") && !journey.shows("sweepRun"));
    }

    void aPresetDrawsCurvesAndACellCanBeAdopted() {
        test::Journey journey;
        openSweepPage(journey);
        journey.click("sweepOrderPreset");
        journey.settle();
        const Figure figure = journey.figure("sweepPlot");
        const StudyResult& result = *journey.workspace.shownSweep()->result;
        QCOMPARE(figure.x.categories.size(), 8);
        QCOMPARE(figure.series[1].name, "S-GCN");
        QCOMPARE(figure.series[1].y[5], result.find("s-gcn", {"6"})->summary.metrics[Metric::SubjectAuc].mean);
        QVERIFY(figure.series[0].low[0] < figure.series[0].y[0]);
        QCOMPARE(figure.series.back().x.front(), result.best / 2);
        QVERIFY(journey.text("sweepMessage").contains("noise of the splits"));

        journey.clickPlot("sweepPlot", 5, figure.series[0].y[5]);
        QVERIFY(journey.text("sweepCell").startsWith("Filter order K 6"));
        QCOMPARE(journey.figure("sweepRoc").series[0].y, result.find("hs-gcn", {"6"})->summary.subjectRoc.mean);
        QVERIFY(!journey.shows("sweepAdopted"));
        journey.click("sweepAdopt");
        QCOMPARE(journey.workspace.plan().overrides.text("order"), "6");
        QCOMPARE(journey.text("sweepAdopted"), "The Train page now has HS-GCN with Filter order K 6.");
        QVERIFY(!journey.find("sweepAdopt").isEnabled());
        journey.click("sweepTrain");
        journey.settle();
        QCOMPARE(journey.window.currentPage(), "train");
        QCOMPARE(journey.workspace.shownRun()->result->plan.overrides.text("order"), "6");
    }

    void theCommunitiesLeadWhenOnlyTheyMove() {
        test::Journey journey;
        openSweepPage(journey, {.subjects = 60, .regions = 40});
        journey.type("sweepFirstValues", "1, 8");
        journey.click("sweepRun");
        journey.settle();
        const auto left = [&](const QString& plot) { return journey.find(plot).mapTo(&journey.window, QPoint()).x(); };
        QVERIFY2(journey.text("sweepMessage").startsWith("Filter order K moves the communities' reliability"),
                 qPrintable(journey.text("sweepMessage")));
        QVERIFY(left("sweepReplication") < left("sweepPlot"));
        const Series reliability = journey.figure("sweepReplication").series.front();

        journey.choose("sweepFirstParameter", "Loss");
        journey.click("sweepRun");
        journey.settle();
        QVERIFY(left("sweepReplication") > left("sweepPlot"));

        journey.goTo("communities");
        journey.type("communityOrderBox", "1");
        journey.settle();
        QCOMPARE(journey.text("reliability"), QString::number(reliability.y[0], 'f', 2));
    }

    void draggingAlongTheFilmstripScrubsTheBrain() {
        test::Journey journey;
        openSweepPage(journey, {.subjects = 60, .regions = 40});
        journey.choose("sweepFirstParameter", "Communities");
        journey.type("sweepFirstValues", "2, 3, 4");
        journey.click("sweepRun");
        journey.settle();
        auto& strip = journey.find<Filmstrip>("sweepFilm");
        const auto& brain = journey.find<SceneView>("sweepBrain");
        const auto marked = [&] { return std::ranges::count_if(brain.scene().nodes, &SceneNode::marked); };
        QTest::mousePress(&strip, Qt::LeftButton, {}, strip.frameRect(1).center());
        QTest::mouseMove(&strip, strip.frameRect(0).center());
        QCOMPARE(brain.scene().title, "Communities 2");
        QCOMPARE(marked(), 0);
        QTest::mouseMove(&strip, strip.frameRect(2).center());
        QTest::mouseRelease(&strip, Qt::LeftButton, {}, strip.frameRect(2).center());
        QCOMPARE(brain.scene().title, "Communities 4");
        QVERIFY(marked() > 5 && marked() < 30);
        QVERIFY(journey.text("sweepCell").startsWith("Communities 4"));

        journey.clickPlot("sweepReplication", 1, journey.figure("sweepReplication").series[0].y[1]);
        QCOMPARE(strip.value(), 1);
        QCOMPARE(brain.scene().title, "Communities 3");
    }

    void earlierSweepsStayAndCanBeLaidOver() {
        test::Journey journey;
        openSweepPage(journey);
        journey.click("sweepRun");
        journey.settle();
        const std::vector<double> first = journey.figure("sweepPlot").series[0].y;
        journey.choose("sweepMethod", "S-GCN");
        journey.type("sweepFirstValues", "2, 3, 5");
        journey.click("sweepRun");
        journey.settle();
        QMenu& menu = journey.openMenu("sweepOverlays");
        journey.tickItem("sweepOverlaysList", 0);
        menu.close();
        journey.settle();
        const Series laid = journey.figure("sweepPlot").series.back();
        QCOMPARE(laid.name, "Sweep 1: HS-GCN");
        QCOMPARE(laid.y, (std::vector{first[1], first[2]}));
        QCOMPARE(journey.figure("sweepReplication").series.size(), 2);

        journey.choose("sweepHistory", "Sweep 1: Filter order K 1 to 4; HS-GCN; 40 simulated subjects");
        QCOMPARE(journey.figure("sweepPlot").series[0].y, first);
    }

    void anUnfinishedSweepComparesItsCellsOnTheSameSplits() {
        MemoryStore store;
        const Cohort cohort = demoCohort({.subjects = 40, .regions = 16});
        const StudyTasks work =
            listTasks(cohort, {.methods = {"hs-gcn"}, .repeats = 3, .axes = {parseAxis("order=1,2")}});
        runTasks(cohort, work, {0, 1, 2}, store, {});
        const StudyResultPtr partial = collectStudy(work, store);
        QCOMPARE(partial->methods[0].summary.finishedSplits, 2);
        const Figure figure = sweepFigure(*partial, {.metric = Metric::PairAuc}).figure;
        QCOMPARE(figure.series.size(), 1);
        for (const int cell : {0, 1}) {
            QCOMPARE(figure.series[0].y[cell], partial->methods[cell].outcomes[0]->metrics[Metric::PairAuc]);
        }
    }

    void aScoreIsSweptInItsOwnMetrics() {
        test::Journey journey;
        openSweepPage(journey);
        const CohortPtr cohort = journey.workspace.cohort();
        journey.workspace.setSubset(makeSubset(cohort, {{.labelColumn = "memory", .kind = LabelKind::Score}}));
        journey.click("sweepRun");
        journey.settle();
        QCOMPARE(journey.text("sweepMetric"), metricRow(Metric::R).title);
        QCOMPARE(journey.find<QComboBox>("sweepMetric").findText("AUC", Qt::MatchContains), -1);
        QVERIFY(!journey.text("sweepCellFigures").contains("AUC"));
        journey.choose("sweepPicture", "Prediction of subjects");
        QVERIFY(journey.shows("sweepRoc") && !journey.figure("sweepRoc").empty());
    }

    void draggingARangeWiderComputesOnlyTheNewCells() {
        test::Journey journey;
        const auto store = openSweepPage(journey);
        journey.click("sweepRun");
        journey.settle();
        QCOMPARE(store->kept.load(), 4 * 2);
        auto& slider = journey.find<RangeSlider>("sweepFirstRange");
        QTest::mousePress(&slider, Qt::LeftButton, {}, slider.pixelAt(3));
        QTest::mouseMove(&slider, slider.pixelAt(5));
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, slider.pixelAt(5));
        journey.click("sweepRun");
        journey.settle();
        QCOMPARE(journey.figure("sweepPlot").x.categories.size(), 6);
        QCOMPARE(store->kept.load(), 6 * 2);

        journey.click("removeSweep");
        journey.click("confirmRemoval");
        journey.settle();
        QCOMPARE(journey.workspace.work().runs.size(), 1);
        QCOMPARE(journey.figure("sweepPlot").x.categories.size(), 4);
    }

    void aPausedGridResumesAndShowsAsBarsToo() {
        test::Journey journey;
        const auto store = openSweepPage(journey);
        interruptWith(journey, *store, "sweepPause");
        QCOMPARE(journey.text("sweepPause"), "Resume");
        journey.click("sweepPause");
        journey.settle();
        QCOMPARE(store->kept.load(), 80 * 2);
        const HeatMap map = *journey.figure("sweepPlot").heatMap;
        QVERIFY(map.values.rows() == 10 && map.values.cols() == 8 && map.values.allFinite());
        QCOMPARE(map.outlined.size(), 1);
        journey.clickPlot("sweepPlot", 2, 6);
        QVERIFY(journey.text("sweepCell").startsWith("Walk length 50, Window 7"));
        journey.choose("sweepStyle", "Grouped bars");
        QCOMPARE(static_cast<float>(journey.figure("sweepPlot").series[6].y[2]), map.values(6, 2));
    }

    void aCancelledSweepIsNoRun() {
        test::Journey journey;
        interruptWith(journey, *openSweepPage(journey), "sweepCancel");
        QVERIFY(journey.text("sweepMessage").contains("stopped"));
        QVERIFY(journey.workspace.work().runs.empty());
        QVERIFY(journey.find("sweepRun").isEnabled() && !journey.find("sweepPause").isEnabled());
    }

    void anotherCohortOrClosingTheWindowStopsTheSweep() {
        test::Journey journey;
        openSweepPage(journey);
        journey.click("sweepWalksPreset");
        journey.openSmallCohort({.subjects = 30, .regions = 12});
        QVERIFY(journey.figure("sweepPlot").empty());
        QVERIFY(journey.workspace.work().runs.empty());
        journey.goTo("sweep");
        journey.click("sweepWalksPreset");
    }

    void wrongValuesAreExplained() {
        test::Journey journey;
        openSweepPage(journey);
        journey.type("sweepFirstValues", "1, 99");
        QVERIFY(journey.text("sweepCost").contains("from 1 to 10"));
        QVERIFY(!journey.find("sweepRun").isEnabled());
        journey.choose("sweepFirstParameter", "Loss");
        journey.settle();
        QVERIFY(journey.text("sweepCost").startsWith("8 fits"));
    }
};

COHORTEX_TEST(SweepJourney)

}  // namespace cohortex

#include "sweep_test.moc"
