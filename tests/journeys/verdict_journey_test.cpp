#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/io/files.h"
#include "engine/store/models/saved_model.h"
#include "tests/journeys/journey.h"
#include "tests/support/confounded_cohort.h"
#include "tests/support/test_registry.h"
#include "ui/figures/qt_text.h"

#include <QListWidget>
#include <QTemporaryDir>
#include <fmt/ranges.h>

namespace cohortex::test {

class VerdictJourney : public QObject {
    Q_OBJECT

    static void open(Journey& journey, const Cohort& cohort) {
        journey.openSmallCohort();
        journey.workspace.open(std::make_shared<const Cohort>(cohort));
        journey.settle();
    }

    static void train(Journey& journey) {
        journey.goTo("train");
        journey.click("train");
        journey.settle();
        journey.click("seeResults");
    }

    static const StudyResult& shown(const Journey& journey) { return *journey.workspace.shownRun()->result; }

private slots:
    void aScoreGoesFromTheTableToTheReport() {
        Journey journey;
        open(journey, confoundedCohort({.people = 80, .sites = 2}));
        journey.goTo("cohort");
        journey.choose("labelColumn", "severity");
        journey.settle();
        QCOMPARE(journey.text("labelReading"), "as a score");
        train(journey);
        QVERIFY(journey.text("verdict").contains("is better than chance (r 0."));
        QCOMPARE(journey.row("metricsTable", 2)[0], "CPM");
        journey.clickTab("resultTabs", "Predictions");
        QCOMPARE(journey.figure("predictions").x.label, "Observed severity");

        const QTemporaryDir folder;
        journey.click("previewReport");
        journey.click("saveReport");
        journey.chooseFile(folder.filePath("report.html"));
        const QString report = qText(readFile(chosenPath(folder.filePath("report.html"))));
        QVERIFY(report.contains("Predicted against observed") && report.contains("ridge regression") &&
                !report.contains("ROC curves"));
    }

    void aScoreIsCutIntoGroups() {
        Journey journey;
        open(journey, confoundedCohort({.people = 40}));
        journey.goTo("cohort");
        journey.choose("labelColumn", "severity");
        journey.settle();
        journey.choose("labelReading", "cut in two at");
        journey.settle();
        journey.type("labelCut", "18");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->groups, Texts({"below 18", "18 or more"}));
    }

    void aConfoundIsRemediedInOneClick() {
        Journey journey;
        open(journey, confoundedCohort({.people = 120, .ageGap = 1.5}));
        train(journey);
        QVERIFY(journey.text("confound-age").startsWith("Group is confounded with age"));
        journey.click("adjust-age");
        journey.settle();
        QCOMPARE(shown(journey).plan.overrides.text("regress"), "covariates");
        QVERIFY(journey.text("confound-age").endsWith("adjusted for it."));
        journey.click("balance-age");
        journey.settle();
        QVERIFY(shown(journey).roster->size() < 90 && !journey.shows("confounds"));
        QVERIFY(std::ranges::count(shown(journey).arguments(), "--balance") == 1);
    }

    void scansAreCroppedInOneClick() {
        const QTemporaryDir folder;
        Random random(1);
        for (int person = 0; person < 24; ++person) {
            std::string text = "a,b,c,d,e\n";
            for (int time = 0; time < (person % 2 == 0 ? 90 : 50); ++time) {
                text += fmt::format("{},{},{},{},{}\n", random.normal(), random.normal(), random.normal(),
                                    random.normal(), random.normal());
            }
            const auto group = chosenPath(folder.filePath(person % 2 == 0 ? "controls" : "patients"));
            makeFolder(group);
            writeFile(group / utf8Path(fmt::format("sub-{:02}.csv", person)), text);
        }
        Journey journey;
        open(journey, importCohort({.source = {.path = chosenPath(folder.path()), .contents = Contents::Series}}, {}));
        train(journey);
        journey.click("crop-volumes");
        journey.settle();
        QCOMPARE(journey.workspace.work().runs.size(), 2);
        QVERIFY(shown(journey).roster->confounds.empty());
        QCOMPARE(journey.workspace.cohort()->subjects.front().observation.scan->timePoints, 50);
    }

    void aTickedColumnCountsAndTheControlsAreInView() {
        Journey journey;
        journey.openSmallCohort();
        journey.goTo("train");
        for (const char* name : {"harmonise", "regress", "chooseCovariates"}) {
            QCOMPARE(journey.find(name).visibleRegion().boundingRect(), journey.find(name).rect());
        }
        journey.click("chooseCovariates");
        journey.tickItem("covariateColumns", journey.find<QListWidget>("covariateColumns").count() - 1);
        journey.click("useCovariates");
        journey.settle();
        train(journey);
        QVERIFY(journey.text("verdict").contains("'memory'"));
    }

    void aModelIsTestedOnAnotherCohort() {
        Journey journey;
        const Cohort cohort = confoundedCohort({.people = 140, .sites = 2, .effect = 2});
        Cohort first = cohort;
        first.subjects.resize(60);
        open(journey, cohort);
        journey.workspace.addModel(std::make_shared<const SavedModel>(trainModel(first, {}, {})));
        journey.goTo("person");
        journey.click("validateModel");
        journey.settle();
        QVERIFY(journey.text("validationVerdict").contains("is better than chance"));
        QVERIFY(journey.text("validationVerdict").contains("trained on them: 60"));
        QCOMPARE(journey.figure("calibration").series.at(0).x.size(), 4);
        const QTemporaryDir folder;
        journey.click("exportValidation");
        journey.chooseFile(folder.filePath("out"));
        QVERIFY(readFile(chosenPath(folder.filePath("out/verdict.csv"))).find("chance,yes") != std::string::npos);
    }
};

COHORTEX_TEST(VerdictJourney)

}  // namespace cohortex::test

#include "verdict_journey_test.moc"
