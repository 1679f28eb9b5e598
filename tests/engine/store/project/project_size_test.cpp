#include "engine/analysis/study/study.h"
#include "engine/core/platform.h"
#include "engine/store/project/live_project.h"
#include "tests/engine/store/project/sample_work.h"
#include "tests/support/counting_store.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <thread>

namespace cohortex::test {

class ProjectSizeTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const std::filesystem::path path_ = utf8Path(folder_.filePath("study.cohortex").toStdString());
    const Work start_ = sampleWork();

    static StudyPlan sweep(const char* axis) { return {.methods = {"pca"}, .repeats = 2, .axes = {parseAxis(axis)}}; }

    static void addRun(Work& work, Project& project, const StudyPlan& plan) {
        const Run run{work.runs.back()->number + 1, {}, work.imported, runStudy(*work.imported, plan, project, {})};
        work.runs.push_back(std::make_shared<const Run>(run));
        project.save(work);
    }

    void removeRun(int index) const {
        Project project(path_, Project::Access::Write);
        Work work = project.load({});
        work.runs.erase(work.runs.begin() + index);
        project.save(work);
    }

    int storedFits() const { return Project(path_, Project::Access::Read).summary().fits; }

private slots:
    void init() { writeProject(path_, start_); }

    void cleanup() { removeProjectFile(path_); }

    void aRemovedRunTakesItsFitsAndTheirRoom() {
        const auto before = std::filesystem::file_size(path_);
        {
            Project project(path_, Project::Access::Write);
            Work work = project.load({});
            addRun(work, project, {.methods = {"linear"}, .repeats = 3, .permutations = 2, .rivals = false});
        }
        QCOMPARE(storedFits(), 9);
        QVERIFY(std::filesystem::file_size(path_) > before);
        removeRun(1);
        QCOMPARE(storedFits(), 0);
        QCOMPARE(std::filesystem::file_size(path_), before);
    }

    void sharedFitsGoWithTheLastRunThatUsesThem() {
        {
            Project project(path_, Project::Access::Write);
            Work work = project.load({});
            addRun(work, project, sweep("dimension=2,3"));
            addRun(work, project, sweep("dimension=3,4"));
        }
        QCOMPARE(storedFits(), 6);
        removeRun(1);
        QCOMPARE(storedFits(), 4);
        removeRun(1);
        QCOMPARE(storedFits(), 0);
    }

    void aPausedStudyKeepsItsOwnFitsAndThoseItReused() {
        const StudyTasks paused = listTasks(*start_.imported, sweep("dimension=3,4,5"));
        {
            Project project(path_, Project::Access::Write);
            Work work = project.load({});
            addRun(work, project, sweep("dimension=2,3"));
            runTasks(*work.imported, paused, {0, 1, 2, 3}, project, {});
        }
        removeRun(1);
        QCOMPARE(storedFits(), 4);
        Project project(path_, Project::Access::Read);
        QCOMPARE(missingTaskCount(paused, project), 2);
    }

    void aFileMadeWithoutShrinkingShrinksToo() {
        {
            Database database(path_);
            database.query("PRAGMA auto_vacuum = NONE");
            database.query("VACUUM");
        }
        const auto before = std::filesystem::file_size(path_);
        {
            Project project(path_, Project::Access::Write);
            Work work = project.load({});
            work.models.clear();
            work.newcomers.clear();
            work.runs.clear();
            project.save(work);
        }
        QVERIFY(std::filesystem::file_size(path_) < before);
        QCOMPARE(Project(path_, Project::Access::Read).load({}).imported->size(), 32);
    }

    void damagedFitsAndAnalysesCountAsMissing() {
        Project(path_, Project::Access::Write)
            .keepAll({numberedOutcome(1)}, {std::make_shared<const StoredAnalysis>(StoredAnalysis{"a"})});
        Database(path_).query("UPDATE outcomes SET record = 'rubbish'");
        Database(path_).query("UPDATE analyses SET record = 'rubbish'");
        Project project(path_, Project::Access::Write);
        QVERIFY(workBytes(project.load({})) == workBytes(start_));
        QVERIFY(!project.find("1") && !project.findAnalysis("a"));
        MemoryStore copies;
        project.copyAnalysesTo(copies);
        QVERIFY(copies.analyses().empty());
        project.keep(numberedOutcome(1));
        QVERIFY(project.find("1"));
    }

    void aFitIsWrittenWithoutTheWork() {
        auto project = std::make_unique<Project>(path_, Project::Access::Write);
        const Work work = project->load({});
        LiveProject live(std::move(project));
        live.keep(numberedOutcome(1));
        live.close();
        Project saved(path_, Project::Access::Read);
        QVERIFY(saved.find("1") && workBytes(saved.load({})) == workBytes(work));
    }

    void fitsThatFinishTogetherAreAllSaved() {
        LiveProject live(std::make_unique<Project>(path_, Project::Access::Write));
        std::atomic<int> found = 0;
        std::vector<std::jthread> workers(8);
        for (int worker = 0; worker < 8; ++worker) {
            workers[worker] = std::jthread([&, worker] {
                for (int number = 10 * worker; number < 10 * worker + 10; ++number) {
                    live.keep(numberedOutcome(number));
                    found += live.find(std::to_string(number)) ? 1 : 0;
                }
            });
        }
        workers.clear();
        QCOMPARE(found.load(), 80);
        QVERIFY(live.upToDate());
        live.discard();
        QCOMPARE(storedFits(), 80);
    }
};

COHORTEX_TEST(ProjectSizeTest)

}  // namespace cohortex::test

#include "project_size_test.moc"
