#include "engine/cohort/visits.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"

#include <QComboBox>
#include <QTemporaryDir>

namespace cohortex::test {

class VisitsJourney : public QObject {
    Q_OBJECT

private slots:
    void theDemoTrialGoesFromStartToThePdf() {
        Journey journey;
        journey.click("openTrial");
        journey.settle();
        QCOMPARE(journey.window.currentPage(), "visits");
        QVERIFY(journey.text("visitHeading").contains("Which question do you mean?"));
        journey.goTo("train");
        QVERIFY(journey.shows("askArms") && !journey.shows("trainPage"));

        journey.click("randomised");
        journey.click("askArms");
        journey.settle();
        QTRY_COMPARE(journey.window.currentPage(), "findings");
        journey.settle();
        QCOMPARE(journey.text("visitChoice"), "Visits: the change from pre to post");
        QVERIFY(journey.text("findingsSentence")
                    .contains("connections change from pre to post differently in drug than in placebo"));
        QVERIFY(journey.text("findingsModel").contains("given each connection's first value"));
        const Figure& joined = journey.figure("findingsVisits");
        QCOMPARE(joined.x.categories, QStringList({"pre", "post"}));
        QCOMPARE(joined.series.size(), journey.workspace.cohort()->size() + 2);

        const QTemporaryDir folder;
        const auto report = [&](const QString& name) {
            journey.click("previewReport");
            journey.click("saveReport");
            journey.chooseFile(folder.filePath(name));
            journey.settle();
            journey.click("closeReportSaved");
            return QString::fromStdString(readFile(utf8Path(folder.filePath(name).toStdString())));
        };
        QVERIFY(report("trial.pdf").startsWith("%PDF"));
        const QString text = report("trial.html");
        QVERIFY(text.contains("randomised trial with 2 arms") && text.contains("Left out for a missed visit"));
    }

    void eachQuestionSetsEveryPage() {
        Journey journey;
        journey.openSmallCohort({.subjects = 50, .regions = 16, .trial = true});
        const auto ask = [&](const QString& button, const QString& page) {
            journey.click("visitChoice");
            journey.click(button);
            QTRY_COMPARE(journey.window.currentPage(), page);
            journey.settle();
        };
        ask("askForecast", "train");
        QCOMPARE(journey.workspace.cohort()->labelColumn, "symptoms@change");
        QVERIFY(std::ranges::all_of(journey.workspace.cohort()->subjects,
                                    [](const Subject& one) { return one.identity.visit.name == "pre"; }));
        ask("askScore", "findings");
        QCOMPARE(journey.workspace.cohort()->labelColumn, "arm");
        QVERIFY(journey.text("findingsSentence").contains("in step with change in symptoms"));
        QCOMPARE(journey.find<QComboBox>("findingsEffect").currentText(), "change in symptoms");
        journey.goTo("person");
        QVERIFY(!journey.find("trainModel").isEnabled());
        journey.click("personToVisits");
        QCOMPARE(journey.window.currentPage(), "visits");
        ask("askChange", "findings");
        QVERIFY(journey.text("findingsModel").contains("standard deviations of the people's change"));
        ask("askAtVisit", "findings");
        QVERIFY(journey.text("findingsModel").contains("the scans at pre") && !journey.shows("findingsVisits"));
        ask("askPooled", "findings");
        QVERIFY(poolsVisits(*journey.workspace.cohort()));
    }

    void theRetestAndOnePersonNeedNoQuestion() {
        Journey journey;
        journey.openSmallCohort({.subjects = 50, .trial = true});
        journey.goTo("visits");
        journey.clickTab("visitsPage", "Retest");
        journey.settle();
        QVERIFY(journey.text("retestSentence").contains("find their owner"));
        QVERIFY(!journey.figure("retestNetworks").empty());
        journey.clickTab("visitsPage", "One person over time");
        journey.choose("coursePerson", "sim-002 (drug)");
        journey.settle();
        QVERIFY(journey.text("courseSentence").contains("people in placebo"));
        QCOMPARE(journey.row("courseScores", 1).front(), "symptoms");
        QVERIFY(journey.find<SceneView>("courseVisit2").scene().title.contains("post") &&
                !journey.shows("courseVisit3"));
    }
};

COHORTEX_TEST(VisitsJourney)

}  // namespace cohortex::test

#include "visits_journey_test.moc"
