#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/io/files.h"
#include "engine/store/models/saved_model.h"
#include "engine/store/project/drafts.h"
#include "engine/store/project/project.h"
#include "engine/store/result_folder.h"
#include "tests/journeys/journey.h"
#include "tests/support/full_disk.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QSettings>
#include <QTemporaryDir>

namespace cohortex::test {

class KeepingJourney : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;
    QString project_;

    static void command(Journey& journey, const QString& action) { journey.find<QAction>(action).trigger(); }

    static void train(Journey& journey) {
        command(journey, "trainAction");
        journey.settle();
    }

    static void answer(Journey& journey, const QString& button) {
        journey.click(button);
        journey.settle();
    }

    void saveTrainedProject() const {
        Journey journey;
        journey.openSmallCohort();
        train(journey);
        command(journey, "saveProjectAction");
        journey.chooseFile(project_);
    }

    static int draftFiles() { return QDir(draftFolder()).entryList({"*.cohortex"}).size(); }

private slots:
    void init() {
        folder_ = std::make_unique<QTemporaryDir>();
        project_ = folder_->filePath("<b>pilot.cohortex");
        QDir(draftFolder()).removeRecursively();
        QSettings().clear();
    }

    void reopeningFindsTheAnalysesThatWereShown() {
        {
            Journey journey;
            journey.openSmallCohort();
            train(journey);
            journey.goTo("explain");
            journey.settle();
            command(journey, "saveProjectAction");
            journey.chooseFile(project_);
        }
        const auto project = std::make_shared<Project>(project_.toStdString(), Project::Access::Read);
        const RunPtr run = project->load({}).runs.at(0);
        const Analyst withoutScans(nullptr, run->result->roster, project);
        QVERIFY(withoutScans.hasExplanation(AnalysisRequest::of(*run->result, inspectedEntry(*run->result))));
    }

    void lookingAtAnOlderProjectLeavesItAsItWas() {
        const std::string original = readFile(fixture("version-1.cohortex"));
        writeFile(utf8Path(project_.toStdString()), original);
        {
            Journey journey;
            command(journey, "openProjectAction");
            journey.chooseFile(project_);
            QCOMPARE(journey.workspace.work().runs.size(), 2);
            for (const char* page : {"cohort", "train", "results", "sweep", "explain", "communities", "person"}) {
                journey.goTo(page);
                journey.settle();
            }
            QVERIFY(journey.window.close());
        }
        QVERIFY(readFile(utf8Path(project_.toStdString())) == original);
    }

    void aNamedProjectKeepsEveryLaterChange() {
        std::string leftOut;
        {
            Journey journey;
            journey.openSmallCohort();
            command(journey, "saveProjectAsAction");
            journey.chooseFile(project_);
            QCOMPARE(draftFiles(), 0);
            QVERIFY(journey.window.windowTitle().startsWith("<b>pilot"));
            leftOut = journey.workspace.cohort()->subjects[3].id;
            journey.workspace.setSubset(
                makeSubset(journey.workspace.work().imported, {.selection = {.exclude = {leftOut}}}));
            train(journey);
            QVERIFY(journey.window.close());
        }
        Journey journey;
        journey.settle();
        QCOMPARE(journey.text("workName"), "<b>pilot.cohortex");
        answer(journey, "openRecent");
        QCOMPARE(journey.window.currentPage(), "results");
        QCOMPARE(journey.workspace.cohort()->size(), 39);
        QCOMPARE(subjectIndex(*journey.workspace.cohort(), leftOut), -1);
        QCOMPARE(journey.workspace.plan().repeats, 2);
        QVERIFY(journey.workspace.matchesCohort(*journey.workspace.shownRun()->result));
    }

    void aRemovedRunLeavesTheHistoryAndTheProject() {
        saveTrainedProject();
        {
            Journey journey;
            answer(journey, "openRecent");
            StudyPlan plan = journey.workspace.plan();
            plan.seed = 7;
            journey.workspace.setPlan(plan);
            train(journey);
            journey.goTo("results");
            journey.clickTab("resultTabs", "History");
            journey.clickItem("history", 1);
            journey.workspace.setInspectedMethod(*journey.workspace.shownRun(), "linear");
            journey.click("removeRun");
            answer(journey, "cancelRemoval");
            QCOMPARE(journey.workspace.work().runs.size(), 2);
            journey.click("removeRun");
            answer(journey, "confirmRemoval");
            QCOMPARE(journey.find<QAbstractItemView>("history").model()->rowCount(), 1);
            QVERIFY(journey.text("runChoice").startsWith("Run 2: HS-GCN on group, in 40 subjects; "));
            journey.workspace.selectSubject("sim-007");
            journey.workspace.setFindingsRequest({.correction = Correction::DiscoveryRate});
            journey.settle();
        }
        Journey journey;
        journey.settle();
        QCOMPARE(journey.text("workDetail"), "Demo (simulated): 40 people, 16 regions, by group");
        answer(journey, "openRecent");
        QCOMPARE(journey.workspace.selectedSubject(), "sim-007");
        QCOMPARE(journey.workspace.work().findings.correction, Correction::DiscoveryRate);
        QCOMPARE(journey.workspace.work().runs.size(), 1);
        QCOMPARE(journey.workspace.shownRun()->result->plan.seed, 7);
        QVERIFY(journey.workspace.work().methods.empty());

        journey.clickTab("resultTabs", "History");
        journey.click("removeRun");
        answer(journey, "confirmRemoval");
        QVERIFY(journey.shows("noResults"));
        journey.goTo("explain");
        QVERIFY(journey.shows("explainTrain"));
    }

    void aRemovedModelLeavesTheProjectWithItsNewcomers() {
        {
            Journey journey;
            journey.openSmallCohort();
            command(journey, "saveProjectAction");
            journey.chooseFile(project_);
            Workspace& workspace = journey.workspace;
            const Cohort& cohort = *workspace.cohort();
            for (const int people : {3, 2}) {
                workspace.addModel(
                    std::make_shared<const SavedModel>(trainModel(cohort, {.methods = {"linear"}, .repeats = 2}, {})));
                Newcomers scored = newcomersOf(cohort, workspace.work().models.back(), true);
                scored.resize(people);
                workspace.setNewcomers(withNewcomers(workspace.work().newcomers, scored));
            }
            workspace.removeModel(workspace.work().models.front());
            journey.settle();
        }
        const Work work = Project(utf8Path(project_.toStdString()), Project::Access::Read).load({});
        QCOMPARE(work.models.size(), 1);
        QCOMPARE(work.newcomers.size(), 2);
    }

    void unnamedWorkIsOfferedBackUntilItIsDiscarded() {
        {
            Journey journey;
            journey.openSmallCohort();
            train(journey);
        }
        Journey journey;
        journey.settle();
        QVERIFY(journey.text("workDetail").startsWith("Runs: 1"));
        answer(journey, "recoverWork");
        QCOMPARE(journey.workspace.work().runs.size(), 1);

        journey.openSmallCohort();
        journey.goTo("start");
        journey.settle();
        journey.click("discardDraft");
        answer(journey, "confirmRemoval");
        QVERIFY(abandonedDrafts().empty());
        QVERIFY(!journey.window.findChild<QWidget*>("unsavedWork"));
    }

    void closingAsksAboutUnnamedWork_data() {
        QTest::addColumn<QString>("button");
        QTest::addColumn<int>("drafts");
        QTest::newRow("save") << "saveWork" << 0;
        QTest::newRow("later") << "keepWork" << 1;
        QTest::newRow("discard") << "discardWork" << 0;
    }

    void closingAsksAboutUnnamedWork() {
        QFETCH(QString, button);
        QFETCH(int, drafts);
        Journey journey;
        journey.openSmallCohort();
        train(journey);
        QVERIFY(!journey.window.close());
        answer(journey, "returnToWork");
        QVERIFY(journey.window.isVisible());
        QVERIFY(!journey.window.close());
        answer(journey, button);
        if (button == "saveWork") {
            journey.chooseFile(folder_->filePath("pilot v1.2"));
            QCOMPARE(Project(utf8Path(folder_->filePath("pilot v1.2.cohortex").toStdString()), Project::Access::Read)
                         .summary()
                         .runs,
                     1);
        }
        QVERIFY(!journey.window.isVisible());
        QCOMPARE(draftFiles(), drafts);
    }

    void anUntouchedDemoLeavesNothingBehind() {
        {
            Journey journey;
            journey.openSmallCohort();
            journey.openSmallCohort();
            QVERIFY(journey.window.close());
        }
        QCOMPARE(draftFiles(), 0);
    }

    void aProjectThatCannotOpenChangesNothing() {
        saveTrainedProject();
        Journey journey;
        journey.openSmallCohort();
        const CohortPtr shown = journey.workspace.cohort();
        const auto open = [&] {
            command(journey, "openProjectAction");
            journey.chooseFile(project_);
            return journey.text("errorBanner");
        };
        {
            const Project elsewhere(utf8Path(project_.toStdString()), Project::Access::Write);
            QVERIFY(open().contains("open in another window"));
        }
        std::filesystem::resize_file(utf8Path(project_.toStdString()), 9000);
        QVERIFY(open().contains("is damaged"));
        QCOMPARE(journey.workspace.cohort(), shown);
    }

    void aFullDiskIsReportedAndLosesNoRun() {
        Journey journey;
        journey.openSmallCohort();
        {
            const FullDisk full(20'000);
            train(journey);
        }
        QCOMPARE(journey.workspace.work().runs.size(), 1);
        QVERIFY(journey.text("errorBanner").contains("not saved"));
        command(journey, "saveProjectAction");
        journey.chooseFile(project_);
        QVERIFY(!journey.shows("errorBanner"));
        journey.openSmallCohort();
        QCOMPARE(Project(utf8Path(project_.toStdString()), Project::Access::Read).load({}).runs.size(), 1);
    }

    void resultFoldersOpenAndJoinTheirCohort() {
        const Cohort cohort = importCohort({.source = {.demo = true, .demoSubjects = 40, .demoRegions = 16}}, {});
        Journey journey;
        for (const int repeats : {2, 3}) {
            const QString results = folder_->filePath(QString::number(repeats));
            runStudyInto(utf8Path(results.toStdString()), false, cohort, {.methods = {"linear"}, .repeats = repeats},
                         {});
            command(journey, "openResultsAction");
            journey.chooseFile(results);
            QCOMPARE(journey.window.currentPage(), "results");
            QCOMPARE(journey.workspace.shownRun()->result->plan.repeats, repeats);
        }
        QCOMPARE(journey.workspace.work().runs.size(), 2);
    }

    void oneButtonWritesTheReport() {
        Journey journey;
        QVERIFY(!journey.find("previewReport").isEnabled());
        journey.openSmallCohort();
        QVERIFY(journey.find("previewReport").isEnabled());
        train(journey);
        const auto report = [&](const QString& name) {
            journey.click("previewReport");
            journey.click("saveReport");
            journey.chooseFile(folder_->filePath(name));
            answer(journey, "closeReportSaved");
            return QString::fromStdString(readFile(utf8Path(folder_->filePath(name).toStdString())));
        };
        QVERIFY(report("a.pdf").startsWith("%PDF"));
        const QString someone = qText(journey.workspace.cohort()->subjects[0].id);
        const QString html = report("a.html");
        QVERIFY(html.contains(qText(journey.workspace.shownRun()->result->verdict)) && !html.contains(someone));
        command(journey, "identifyAction");
        QVERIFY(report("b.html").contains(someone));

        QVERIFY(html.contains("Findings</h2>") && !html.contains("Graph measures</h2>"));
        journey.click("previewReport");
        journey.settle();
        QVERIFY(journey.text("reportText").contains("Limitations") &&
                journey.text("reportText").contains("family-wise"));
        journey.click("reportSection_graph");
        journey.click("reportSection_findings");
        journey.click("saveReport");
        journey.chooseFile(folder_->filePath("c.html"));
        answer(journey, "closeReportSaved");
        const std::string ticked = readFile(utf8Path(folder_->filePath("c.html").toStdString()));
        QVERIFY(ticked.find("Findings</h2>") == std::string::npos &&
                ticked.find("Graph measures</h2>") != std::string::npos);
    }

    void theReportIsOfThePeopleWhoAreChosen() {
        Journey journey;
        journey.openSmallCohort();
        train(journey);
        journey.goTo("cohort");
        journey.clickTab("cohortTabs", "People");
        journey.tickItem("subjectTable", 1);
        journey.settle();
        journey.click("previewReport");
        journey.settle();
        QVERIFY(journey.text("reportText").contains("covers 39 "));
        QVERIFY(journey.text("reportState").contains("No model is in this report"));
    }
};

COHORTEX_TEST(KeepingJourney)

}  // namespace cohortex::test

#include "keeping_test.moc"
