#include "engine/cohort/several_measures.h"
#include "engine/import/import_cohort.h"
#include "engine/store/models/saved_model.h"
#include "tests/app/measure_study.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"

#include <QComboBox>
#include <QMenu>
#include <QTest>

namespace cohortex::test {

class MeasuresJourneyTest : public QObject {
    Q_OBJECT

private slots:
    void measuresAreTrainedTogetherAndTheHeaderChooses() {
        const MeasureStudy study;
        Journey journey;
        journey.openSmallCohort();
        QVERIFY(!journey.shows("measureChooser"));
        journey.workspace.open(std::make_shared<const Cohort>(importCohort(study.recipe(), {})));
        journey.settle();
        QCOMPARE(journey.text("shownMeasure"), "rest");
        QCOMPARE(journey.text("otherMeasures"), "with 2 others");

        journey.goTo("findings");
        journey.choose("findingsLevel", "Coupling: whole brain");
        journey.settle();
        journey.clickItem("findingsTable", 0);
        journey.settle();
        QVERIFY(journey.text("findingsPicked").startsWith("Coupling of rest and task: t("));

        journey.goTo("train");
        journey.click("train");
        journey.settle();
        journey.click("seeResults");
        const MethodSummary summary = journey.workspace.shownRun()->result->methods.front().summary;
        QVERIFY(journey.shows("measuresTile"));
        journey.clickTab("resultTabs", "Measures");
        QCOMPARE(journey.row("measuresTable", 2)[0], "wires");
        QCOMPARE(journey.figure("measureResults").series.at(0).x.front(), summary.measures[2].alone.mean);
        QCOMPARE(journey.figure("measureResults").series.at(1).x.front(), summary.metrics[Metric::SubjectAuc].mean);

        journey.choose("shownMeasure", "wires");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->regionCount(), 9);
        QVERIFY(journey.shows("staleResults"));
        QMenu& menu = journey.openMenu("otherMeasures");
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().front()).center());
        journey.settle();
        QCOMPARE(measureNames(*journey.workspace.cohort()), Texts({"wires", "task"}));
        QCOMPARE(journey.text("otherMeasures"), "with task");
        QCOMPARE(journey.workspace.cohort()->size(), MeasureStudy::kPeople - 1);
    }

    void aModelKeepsToItsMeasureAndEachMeasureIsAnotherTest() {
        const MeasureStudy study;
        Journey journey;
        const auto imported = std::make_shared<const Cohort>(importCohort(study.recipe(), {}));
        journey.workspace.open(imported);
        journey.workspace.setSubset(makeSubset(imported, {.selection = {.measures = {"rest"}}}));
        journey.goTo("person");
        journey.click("trainModel");
        journey.settle();
        const SavedModelPtr model = journey.workspace.work().models.back();
        QVERIFY(model->summary().ends_with("Its measure is rest."));
        // The second person has every measure but that.
        const auto offersSecond = [&] { return journey.find<QComboBox>("chooseMember").findText("sim-002") >= 0; };
        for (const char* measure : {"rest", "task"}) {
            journey.choose("shownMeasure", measure);
            journey.goTo("findings");
            journey.settle();
            QVERIFY(!offersSecond());
        }
        QCOMPARE(journey.workspace.work().triedFindings.size(), 2);
        QCOMPARE(journey.workspace.work().triedHere().size(), 1);
    }
};

COHORTEX_TEST(MeasuresJourneyTest)

}  // namespace cohortex::test

#include "measures_journey_test.moc"
