#include "engine/cohort/scores.h"
#include "engine/cohort/visits.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/io/files.h"
#include "tests/app/lab_study.h"
#include "tests/journeys/journey.h"
#include "tests/support/recipes.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"

#include <QComboBox>
#include <QInputDialog>
#include <QTemporaryDir>

namespace cohortex::test {

class VisitsJourney : public QObject {
    Q_OBJECT

    /// Three visits whose names have no order, and a score that rises by 1 and then by 10. The first person's arm is
    /// mistyped at the last visit, and the second missed it.
    static CohortPtr threeVisits(const LabStudy& lab, const Texts& words) {
        const Cohort scans = demoCohort({.subjects = 72, .regions = 12});
        const Texts visits = {"acute", "subacute", "chronic"};
        std::string table = "id,visit,arm,score\n";
        for (int scan = 0; scan < scans.size(); ++scan) {
            const int person = scan / 3;
            if (scan != 5) {
                lab.writeMatrix(fmt::format("trial/p{:02}_{}.csv", person, visits[scan % 3]),
                                scans.subjects[scan].connectivity());
            }
            table += fmt::format("p{:02},{},{},{}\n", person, visits[scan % 3],
                                 scan == 2         ? "durg"
                                 : person % 2 == 0 ? "drug"
                                                   : "placebo",
                                 std::array{0, 1, 10}[scan % 3] * (person + 1));
        }
        lab.write("trial/participants.csv", table);
        Recipe recipe = recipeOf(words);
        recipe.source.path = lab.at("trial");
        return std::make_shared<const Cohort>(importCohort(recipe, {}));
    }

    static void answer(Journey& journey, const QString& text) {
        journey.settle();
        auto& dialog = journey.find<QInputDialog>("scanQuestion");
        dialog.setTextValue(text);
        dialog.accept();
        journey.settle();
    }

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

    void whatAQuestionLacksIsAskedForInTheWindow() {
        const LabStudy lab;
        Journey journey;
        journey.workspace.open(threeVisits(lab, {"--label", "arm", "--exclude", "p00"}));
        journey.goTo("visits");
        journey.choose("changeTo", "all: the slope");
        journey.click("askArms");
        answer(journey, "acute,subacute,chronic");
        QVERIFY(analysesSlope(*journey.workspace.cohort()));
        QCOMPARE(visitNames(*journey.workspace.cohort()), Texts({"acute", "subacute", "chronic"}));

        journey.workspace.open(threeVisits(lab, {"--label", "arm", "--visit-order", "acute,subacute,chronic"}));
        journey.goTo("visits");
        journey.click("askArms");
        answer(journey, "such a course is a group of its own (arm@course)");
        QCOMPARE(journey.workspace.cohort()->groupCount(), 3);
        QVERIFY2(journey.text("visitHeading").contains("1 of 12 in placebo"), qPrintable(journey.text("visitHeading")));
    }

    void aForecastAsksWhichScanWasTheFirst() {
        const LabStudy lab;
        Journey journey;
        journey.workspace.open(threeVisits(lab, {"--label", "arm", "--exclude", "p00"}));
        journey.goTo("visits");
        journey.choose("laterOutcome", "score at chronic");
        journey.click("askForecast");
        answer(journey, "subacute,acute,chronic");
        journey.click("askForecast");
        journey.settle();
        QCOMPARE(visitPhrase(*journey.workspace.cohort()), "the scans at subacute");
    }

    void onePersonIsScoredByAModelOfSeveralMeasures() {
        const LabStudy lab;
        const Cohort scans = demoCohort({.subjects = 160, .regions = 12});
        std::string list = "file,person,visit,measure,group\n";
        for (int scan = 0; scan < scans.size(); ++scan) {
            lab.writeMatrix(fmt::format("{}.csv", scan), scans.subjects[scan].connectivity());
            list += fmt::format("{}.csv,p{},{},{},{}\n", scan, scan / 4, scan % 4 < 2 ? "pre" : "post",
                                scan % 2 == 0 ? "rest" : "task", scan % 8 < 4 ? "drug" : "placebo");
        }
        lab.write("list.csv", list);
        Recipe recipe;
        recipe.source.scanList = lab.at("list.csv");
        Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(importCohort(recipe, {})));
        journey.goTo("visits");
        journey.click("askAtVisit");
        QTRY_COMPARE(journey.window.currentPage(), "findings");
        journey.goTo("person");
        journey.click("trainModel");
        journey.settle();
        journey.goTo("visits");
        journey.clickTab("visitsPage", "One person over time");
        journey.settle();
        const QStringList scores = journey.row("courseScores", 0);
        QVERIFY2(scores.size() == 3 && scores[0].startsWith("Model's score") && scores[1] != scores[2],
                 qPrintable(scores.join('|')));
    }

    void aForecastTakesTheChosenSpanAndTheArmsComeBack() {
        const LabStudy lab;
        Journey journey;
        journey.workspace.open(
            threeVisits(lab, {"--label", "arm", "--exclude", "p00", "--visit-order", "acute,subacute,chronic"}));
        journey.goTo("visits");
        journey.click("randomised");
        journey.choose("changeTo", "subacute");
        journey.choose("laterOutcome", "change in score");
        journey.click("askForecast");
        journey.settle();
        QTRY_COMPARE(journey.window.currentPage(), "train");
        QCOMPARE(targetScores(*journey.workspace.cohort()).back(), 24.0);

        Journey reopened;
        reopened.workspace.restore(journey.workspace.work());
        reopened.goTo("visits");
        reopened.click("askArms");
        reopened.settle();
        QCOMPARE(reopened.workspace.cohort()->groups, Texts({"drug", "placebo"}));
        QVERIFY(reopened.workspace.cohort()->recipe.selection.visits.randomised);
    }
};

COHORTEX_TEST(VisitsJourney)

}  // namespace cohortex::test

#include "visits_journey_test.moc"
