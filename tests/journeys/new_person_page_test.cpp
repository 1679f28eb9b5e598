#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"

#include <QTableWidget>
#include <QTemporaryDir>
#include <sstream>

namespace cohortex {

class NewPersonPageTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString savedMatrix(const QString& name, const Matrix& matrix) const {
        std::ostringstream text;
        text << matrix << '\n';
        writeFile(folder_.filePath(name).toStdString(), text.str());
        return folder_.filePath(name);
    }

    static void score(test::Journey& journey, const QString& path) {
        journey.click("chooseScans");
        journey.chooseFile(path);
    }

private slots:
    void aModelThatAdjustsForAgeWaitsForTheTable() {
        test::Journey journey;
        journey.openSmallCohort();
        StudyPlan plan = journey.workspace.plan();
        plan.overrides.set("regress", "covariates");
        journey.workspace.setPlan(plan);
        journey.goTo("newPerson");
        journey.click("trainModel");
        journey.settle();
        score(journey, savedMatrix("visitor.txt", journey.workspace.cohort()->subjects[0].connectivity()));
        QVERIFY(journey.text("scanRefusal").contains("an age"));
        writeFile(folder_.filePath("people.csv").toStdString(), "id,age,sex,motion\nvisitor,30,F,0.1\n");
        journey.click("chooseScanTable");
        journey.chooseFile(folder_.filePath("people.csv"));
        QVERIFY2(journey.shows("assessmentHeadline"), qPrintable(journey.text("scanRefusal")));
    }

    void trainsSavesReopensAndScores() {
        const Matrix matrix = demoCohort({.subjects = 42, .regions = 16}).subjects.back().connectivity();
        const QString newcomer = savedMatrix("newcomer.txt", matrix);
        std::vector<double> probabilities;
        {
            test::Journey journey;
            journey.openSmallCohort();
            journey.goTo("newPerson");
            QVERIFY(!journey.find("chooseScans").isEnabled());
            journey.click("trainModel");
            journey.settle();
            QVERIFY(journey.text("modelSummary").contains("simulated"));
            score(journey, newcomer);
            QVERIFY(journey.text("assessmentHeadline").startsWith("newcomer: probability of \"patient\""));
            QVERIFY(journey.text("newPersonNotice").contains("not a diagnosis"));
            QVERIFY(!journey.shows("assessmentCautions"));
            QCOMPARE(journey.find<SceneView>("newBrain").scene().nodes.size(), 16);
            probabilities = journey.figure("probabilities").series[0].y;
            journey.clickItem("knownNeighbours", 0);
            QVERIFY(journey.workspace.selectedSubject().starts_with("sim-0"));

            journey.click("saveModel");
            QVERIFY(journey.text("modelNotice").contains("IDs, groups or scores"));
            journey.click("confirmSaveModel");
            journey.chooseFile(folder_.filePath("saved.cxmodel"));
        }
        test::Journey journey;
        journey.goTo("newPerson");
        journey.click("openModel");
        journey.chooseFile(folder_.filePath("saved.cxmodel"));
        score(journey, newcomer);
        QVERIFY(journey.figure("probabilities").series[0].y == probabilities);
        QVERIFY(journey.find<QTableWidget>("knownNeighbours").item(0, 0)->text().startsWith("known-"));

        score(journey, savedMatrix("odd.txt", 0.2F * matrix.array() + 0.8F));
        QVERIFY(journey.text("assessmentCautions").contains("unlike the training scans"));
        score(journey, savedMatrix("small.txt", matrix.topLeftCorner(12, 12)));
        QVERIFY(journey.text("scanRefusal").contains("12") && journey.text("scanRefusal").contains("16"));
        QVERIFY(!journey.shows("assessmentHeadline"));
    }

    void theDemoOffersSimulatedPeople() {
        test::Journey journey;
        journey.openSmallCohort({.subjects = 30});
        journey.goTo("newPerson");
        journey.click("trainModel");
        journey.settle();
        journey.click("simulateScans");
        journey.settle();
        journey.clickItem("newScans", 3);
        QVERIFY(journey.text("assessmentHeadline").startsWith("new-patient-4"));
        QVERIFY(journey.figure("probabilities").simulated && journey.find<SceneView>("newBrain").scene().simulated);
    }
};

COHORTEX_TEST(NewPersonPageTest)

}  // namespace cohortex

#include "new_person_page_test.moc"
