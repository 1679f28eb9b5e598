#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"

#include <QComboBox>
#include <QTableWidget>
#include <QTemporaryDir>
#include <sstream>

namespace cohortex {

class PersonPageTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString savedMatrix(const QString& name, const Matrix& matrix) const {
        std::ostringstream text;
        text << matrix << '\n';
        writeFile(utf8Path(folder_.filePath(name).toStdString()), text.str());
        return folder_.filePath(name);
    }

    static void score(test::Journey& journey, const QString& path) {
        journey.click("chooseScans");
        journey.chooseFile(path);
    }

    static void train(test::Journey& journey, const DemoOptions& options = {.subjects = 40, .regions = 16}) {
        journey.openSmallCohort(options);
        journey.goTo("person");
        journey.click("trainModel");
        journey.settle();
    }

private slots:
    void aMemberHasAWholePage() {
        test::Journey journey;
        train(journey, {.subjects = 44});
        journey.choose("chooseMember", "sim-007");
        journey.settle();
        QCOMPARE(journey.text("personName"), "sim-007");
        QVERIFY(journey.text("assessmentBasis").contains("without this person"));
        QVERIFY(journey.text("assessmentHeadline").contains("95% interval"));
        QCOMPARE(journey.figure("standing").series.size(), 2);
        const QStringList nearest = journey.row("knownNeighbours", 0);
        QVERIFY(nearest[0] != "sim-007" && nearest[2].toDouble() > 80 && nearest.size() == 7);
        journey.choose("neighbourColumn", "memory");
        QCOMPARE(journey.row("knownNeighbours", 0).size(), 8);
        journey.clickItem("knownNeighbours", 0);
        journey.settle();
        QCOMPARE(journey.text("personName"), nearest[0]);

        journey.clickTab("personTabs", "Deviations");
        QVERIFY(journey.text("deviationsSummary").contains("control (22 people), given age, motion, sex and site"));
        QVERIFY(journey.find<SceneView>("deviationBrain").scene().picture == ScenePicture::Cortex);
        QVERIFY(std::abs(journey.row("deviations", 0)[1].toDouble()) >=
                std::abs(journey.row("deviations", 9)[1].toDouble()));
        journey.clickTab("personTabs", "Communities");
        QVERIFY(journey.find<SceneView>("referenceBrain").scene().title.contains("control"));
        journey.click("savePersonPdf");
        journey.chooseFile(folder_.filePath("person.pdf"));
        QVERIFY(readFile(utf8Path(folder_.filePath("person.pdf").toStdString())).find("/Count 1\n") !=
                std::string::npos);
    }

    void newcomersAreKeptEditedAndRemoved() {
        test::Journey journey;
        train(journey);
        const Matrix matrix = demoCohort({.subjects = 42, .regions = 16}).subjects.back().connectivity();
        score(journey, savedMatrix("guest.txt", matrix));
        journey.click("editParticulars");
        journey.find<QComboBox>("personSite").setEditText("Elsewhere");
        QTest::keyClicks(&journey.find("personAge"), "31,5");
        journey.click("confirmParticulars");
        journey.settle();
        QCOMPARE(journey.text("assessmentHeadline"), "No probability");
        QVERIFY(journey.text("assessmentBasis").contains("not seen this site"));
        QCOMPARE(journey.workspace.work().newcomers.size(), 1);

        journey.workspace.restore(Work(journey.workspace.work()));
        journey.settle();
        journey.goTo("person");
        QVERIFY(journey.text("personName") == "guest" &&
                journey.text("personParticulars").contains("age 31.5 · site Elsewhere"));
        journey.click("removeNewcomer");
        QVERIFY(journey.workspace.work().newcomers.empty() && !journey.shows("personName"));
    }
    void aModelThatAdjustsForAgeWaitsForTheTable() {
        test::Journey journey;
        journey.openSmallCohort();
        StudyPlan plan = journey.workspace.plan();
        plan.overrides.set("regress", "covariates");
        journey.workspace.setPlan(plan);
        journey.goTo("person");
        journey.click("trainModel");
        journey.settle();
        score(journey,
              savedMatrix("visitor.txt", demoCohort({.subjects = 42, .regions = 16}).subjects.back().connectivity()));
        QVERIFY(journey.text("scanRefusal").contains("an age"));
        writeFile(utf8Path(folder_.filePath("people.csv").toStdString()), "id,age,sex,motion\nvisitor,30,F,0.1\n");
        journey.click("chooseScanTable");
        journey.chooseFile(folder_.filePath("people.csv"));
        QVERIFY2(journey.shows("assessmentHeadline"), qPrintable(journey.text("scanRefusal")));
    }

    void trainsSavesReopensAndScores() {
        const Matrix matrix = demoCohort({.subjects = 42, .regions = 16}).subjects.back().connectivity();
        const QString newcomer = savedMatrix("newcomer.txt", matrix);
        QString headline;
        {
            test::Journey journey;
            journey.openSmallCohort();
            journey.goTo("person");
            QVERIFY(!journey.find("chooseScans").isEnabled());
            journey.click("trainModel");
            journey.settle();
            QVERIFY(journey.text("modelSummary").contains("simulated"));
            score(journey, newcomer);
            QCOMPARE(journey.text("assessmentHeadline"), "No probability");
            journey.click("sameScanner");
            journey.settle();
            headline = journey.text("assessmentHeadline");
            QVERIFY(journey.text("personName") == "newcomer" && headline.startsWith("Probability of “patient”"));
            QVERIFY(journey.text("personNotice").contains("not a diagnosis"));
            QVERIFY(!journey.shows("assessmentCautions"));
            QCOMPARE(journey.find<SceneView>("personBrain").scene().nodes.size(), 16);
            journey.clickItem("knownNeighbours", 0);
            QVERIFY(journey.workspace.selectedSubject().starts_with("sim-0"));

            journey.click("saveModel");
            QVERIFY(journey.text("modelNotice").contains("no ID and no single"));
            journey.click("keepScans");
            QVERIFY(journey.text("modelNotice").contains("identifies its owner"));
            journey.click("keepScans");
            journey.click("confirmSaveModel");
            journey.chooseFile(folder_.filePath("saved.cxmodel"));
        }
        test::Journey journey;
        journey.goTo("person");
        journey.click("openModel");
        journey.chooseFile(folder_.filePath("saved.cxmodel"));
        score(journey, newcomer);
        journey.click("sameScanner");
        journey.settle();
        QCOMPARE(journey.text("assessmentHeadline"), headline);
        QVERIFY(!journey.shows("knownNeighbours"));

        score(journey, savedMatrix("odd.txt", 0.2F * matrix.array() + 0.8F));
        QVERIFY(journey.text("assessmentCautions").contains("unlike the training scans"));
        score(journey, savedMatrix("small.txt", matrix.topLeftCorner(12, 12)));
        QVERIFY(journey.text("scanRefusal").contains("12") && journey.text("scanRefusal").contains("16"));
        QVERIFY(!journey.shows("assessmentHeadline"));
    }

    void aModelGoesWithThePeopleWhomItScored() {
        test::Journey journey;
        train(journey, {.subjects = 30});
        journey.click("simulateScans");
        journey.click("removeModel");
        journey.click("confirmRemoval");
        journey.settle();
        QVERIFY(journey.workspace.work().models.empty() && journey.workspace.work().newcomers.empty());
        QVERIFY(!journey.shows("personName"));
    }

    void theDemoOffersSimulatedPeople() {
        test::Journey journey;
        journey.openSmallCohort({.subjects = 30});
        journey.goTo("person");
        journey.click("trainModel");
        journey.settle();
        journey.click("simulateScans");
        journey.settle();
        journey.clickItem("newScans", 3);
        QVERIFY(journey.text("personName") == "new-patient-4");
        QVERIFY(journey.figure("standing").simulated && journey.find<SceneView>("personBrain").scene().simulated);
    }
};

COHORTEX_TEST(PersonPageTest)

}  // namespace cohortex

#include "person_page_test.moc"
