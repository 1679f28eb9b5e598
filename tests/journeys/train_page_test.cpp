#include "tests/journeys/journey.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QSlider>
#include <QWheelEvent>
#include <numeric>

namespace cohortex::test {
namespace {

/// Returns while a network that would take hours is learning.
void beginEndlessTraining(Journey& journey) {
    journey.openSmallCohort();
    journey.goTo("train");
    if (!journey.shows("epochs")) {
        journey.click("advanced");
    }
    journey.type("epochs", "100000");
    journey.type("members", "50");
    journey.click("train");
    QTRY_VERIFY_WITH_TIMEOUT(!journey.figure("lossCurve").empty(), kPatienceMilliseconds);
    QVERIFY(journey.shows("cancelJob"));
}

}  // namespace

class TrainPageTest : public QObject {
    Q_OBJECT

private slots:
    void twoClicksGiveATrainedDemoAndAColouredBrain() {
        Journey journey;
        // The demo is whole; fewer repeats and networks keep the test short.
        journey.workspace.setPlan({.overrides = {{"members", "1"}}, .repeats = 1});
        journey.click("openDemo");
        QTRY_COMPARE_WITH_TIMEOUT(journey.workspace.work().runs.size(), 1, test::kPatienceMilliseconds);
        journey.settle();

        const Series& roc = journey.figure("trainingRoc").series.at(0);
        const double area = std::reduce(roc.y.begin(), roc.y.end()) / roc.y.size();
        QVERIFY2(area > 0.65 && area < 0.99, qPrintable(QString::number(area)));
        QVERIFY(pixelsOfHue(journey.find("trainingRoc").grab().toImage(), seriesColour(roc.colour)).size() > 300);
        const std::vector<double>& loss = journey.figure("lossCurve").series.at(0).y;
        QVERIFY(loss.at(loss.size() - 2) < loss.front());

        journey.click("seeCommunities");
        journey.settle();
        auto& brain = journey.find<SceneView>("brainA");
        QVERIFY(pixelsOfHue(brain.grab().toImage(), brain.scene().nodes.at(0).colour).size() > 100);
    }

    void theGraphFollowsTheSliders() {
        Journey journey;
        journey.openSmallCohort({.subjects = 20, .regions = 40});
        journey.goTo("train");
        journey.settle();
        const QString before = journey.text("edgeCount");
        journey.workspace.selectRegion(0);
        auto& brain = journey.find<SceneView>("graphBrain");
        const auto linkedByWalks = [&] {
            return std::ranges::count(
                convertAll(brain.scene().nodes, &SceneNode::remarks), true,
                [](const QStringList& remarks) { return remarks.contains("Linked by the walks"); });
        };
        QVERIFY(linkedByWalks() > 0 && brain.scene().colourBar);

        // Walks that see only their next step find no region that is not a neighbour already.
        auto& slider = journey.find<QSlider>("windowSlider");
        QTest::mouseClick(&slider, Qt::MiddleButton, {}, {1, slider.height() / 2});
        journey.settle();
        QCOMPARE(journey.workspace.plan().overrides.integer("window"), 1);
        QVERIFY(journey.text("edgeCount").contains("+ 0 by walks"));
        QCOMPARE(linkedByWalks(), 0);

        journey.click("windowReset");
        journey.settle();
        QCOMPARE(journey.text("edgeCount"), before);
        QTest::mouseClick(&brain, Qt::LeftButton, {}, brain.rect().center() - QPoint(0, 60));
        const QString name = brain.scene().nodes.at(journey.workspace.selectedRegion()).name;
        QCOMPARE(brain.scene().title, "The walks around " + name);

        // With K = 1 a filter takes nothing from other regions.
        journey.choose("graphView", "A region's filter");
        const auto weighted = [&] {
            return std::ranges::count_if(brain.scene().nodes, [](const SceneNode& node) { return node.value > 0; });
        };
        QCOMPARE_GT(weighted(), 5);
        journey.type("orderBox", "1");
        journey.settle();
        QCOMPARE(weighted(), 0);
    }

    void controlsEditThePlan() {
        Journey journey;
        journey.openSmallCohort();
        journey.goTo("train");
        journey.settle();
        const QString estimate = journey.text("estimate");
        journey.choose("splitScheme", "K-fold");
        QVERIFY(!journey.shows("testShare"));
        journey.type("folds", "4");
        journey.type("permutations", "19");
        journey.click("nestedSearch");
        journey.choose("harmonise", "ComBat");
        journey.type("orderBox", "5");
        journey.choose("methodPreset", "Do the walks help?");
        journey.click("chooseMethods");
        journey.click("hs-gcn");
        journey.settle();
        const StudyPlan expected{.methods = {"s-gcn"},
                                 .overrides = {{"members", "1"}, {"harmonise", "combat"}, {"order", "5"}},
                                 .split = SplitScheme::KFold,
                                 .repeats = 1,
                                 .folds = 4,
                                 .tune = true,
                                 .permutations = 19};
        QVERIFY(journey.workspace.plan() == expected);
        QVERIFY(!journey.find("window").isEnabled());
        QVERIFY(journey.text("estimate").contains("memory") && journey.text("estimate") != estimate);

        QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&journey.find("folds"), &wheel);
        QVERIFY(journey.workspace.plan() == expected);
    }

    void retrainsAsASliderMoves() {
        Journey journey;
        journey.openSmallCohort();
        journey.goTo("train");
        journey.click("retrain");
        journey.type("orderBox", "2");
        QTRY_VERIFY_WITH_TIMEOUT(journey.workspace.shownRun(), kPatienceMilliseconds);
        QCOMPARE(journey.workspace.shownRun()->result->methods.front().settings.integer("order"), 2);
        journey.click("train");
        journey.settle();
        QCOMPARE(journey.workspace.work().runs.size(), 1);
    }

    void aPlanThatTheCohortCannotMeetIsExplained() {
        Journey journey;
        journey.openSmallCohort({.subjects = 3, .regions = 16});
        journey.goTo("train");
        journey.click("train");
        journey.settle();
        QVERIFY(journey.shows("errorBanner"));
        QVERIFY(journey.find("train").isEnabled() && !journey.workspace.shownRun());
    }

    void cancellingLeavesNoRun_data() {
        QTest::addColumn<QString>("button");
        QTest::newRow("page") << "cancelTraining";
        QTest::newRow("status bar") << "cancelJob";
    }

    void cancellingLeavesNoRun() {
        QFETCH(QString, button);
        Journey journey;
        beginEndlessTraining(journey);
        journey.click(button);
        QVERIFY(journey.find("train").isEnabled() && !journey.shows("cancelJob"));
        journey.settle();
        QVERIFY(journey.workspace.work().runs.empty() && !journey.shows("errorBanner"));
    }

    void changingTheCohortStopsTraining() {
        Journey journey;
        beginEndlessTraining(journey);
        journey.goTo("cohort");
        journey.tickItem("subjectTable", 0);
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), 39);
        QVERIFY(journey.workspace.work().runs.empty());

        beginEndlessTraining(journey);
        journey.openSmallCohort({.subjects = 24, .regions = 10});
        QVERIFY(journey.figure("lossCurve").empty());
    }

    void closingTheWindowStopsTrainingAndFreesTheCohort() {
        std::weak_ptr<const Cohort> cohort;
        {
            Journey journey;
            beginEndlessTraining(journey);
            cohort = journey.workspace.cohort();
            journey.window.close();
        }
        QTRY_VERIFY_WITH_TIMEOUT(cohort.expired(), kPatienceMilliseconds);
    }
};

COHORTEX_TEST(TrainPageTest)

}  // namespace cohortex::test

#include "train_page_test.moc"
