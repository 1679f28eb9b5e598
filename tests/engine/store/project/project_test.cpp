#include "engine/analysis/study/study.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/project/project.h"
#include "tests/engine/store/project/sample_work.h"
#include "tests/support/counting_store.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace cohortex::test {

class ProjectTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::filesystem::path path_ = utf8Path(folder_.filePath("é study.cohortex").toStdString());
    Work work_ = sampleWork();

    Work open() const { return Project(path_, Project::Access::Write).load({}); }

    void verifyRefusedAndUntouched(const char* words) const {
        const std::string before = readFile(path_);
        VERIFY_REFUSED(open(), words);
        QVERIFY(readFile(path_) == before);
        QCOMPARE(QDir(folder_.path()).entryList(QDir::Files).size(), 1);
    }

private slots:
    void init() { writeProject(path_, work_); }

    void cleanup() { removeProjectFile(path_); }

    void keepsEverything() {
        const Work opened = open();
        QVERIFY(workBytes(opened) == workBytes(work_));
        QCOMPARE(makeRoster(*opened.runs[0]->cohort).fingerprint, opened.runs[0]->result->roster->fingerprint);
    }

    void storesEachScanOnce() {
        const Work opened = open();
        QCOMPARE(opened.imported, opened.subset.grouped);
        QCOMPARE(opened.runs[0]->cohort->subjects[0].observation.scan, opened.imported->subjects[1].observation.scan);
        // The model shares the cohort's, and two newcomers add theirs.
        QCOMPARE(Database(path_).query("SELECT count(*) FROM scans").at(0), "34");
    }

    void openingAndSavingTheSameWorkWritesNothing() {
        const std::string before = readFile(path_);
        {
            Project project(path_, Project::Access::Write);
            project.save(project.load({}));
        }
        QVERIFY(readFile(path_) == before);
    }

    void leavesNoTraceOfReplacedWork() {
        const Matrix& matrix = work_.imported->subjects[0].connectivity();
        const std::string row(reinterpret_cast<const char*>(matrix.data()), 8 * sizeof(float));
        QVERIFY(readFile(path_).find(row) != std::string::npos);
        Project(path_, Project::Access::Write).save(sampleWork(2));
        QVERIFY(readFile(path_).find(row) == std::string::npos);
    }

    void aSweepGoesOnFromItsStoredCells() {
        const StudyPlan plan{.methods = {"pca"}, .repeats = 2, .axes = {parseAxis("dimension=2,3")}};
        {
            Project project(path_, Project::Access::Write);
            runStudy(*work_.imported, plan, project, {});
        }
        StudyPlan wider = plan;
        wider.axes = {parseAxis("dimension=2,3,4")};
        Project project(path_, Project::Access::Write);
        QCOMPARE(missingTaskCount(listTasks(*work_.imported, wider), project), 2);
    }

    void refusesAFileThatIsCutShort() {
        const std::string whole = readFile(path_);
        for (const std::size_t size : {std::size_t{50}, std::size_t{4096}, whole.size() / 2, whole.size() - 4096}) {
            writeFile(path_, whole.substr(0, size));
            verifyRefusedAndUntouched("left as it is");
        }
    }

    void neverMisreadsAChangedByte() {
        const std::string whole = readFile(path_);
        const std::string expected = workBytes(work_);
        Random random(1);
        int refused = 0;
        for (int trial = 0; trial < 150; ++trial) {
            std::string changed = whole;
            changed[random.below(static_cast<int>(changed.size()))] ^= static_cast<char>(1 + random.below(255));
            writeFile(path_, changed);
            try {
                // The byte may lie in unused space.
                QVERIFY(workBytes(open()) == expected);
            } catch (const Error& error) {
                QVERIFY2(QString(error.what()).contains("left as it is"), error.what());
                ++refused;
            }
            QVERIFY(readFile(path_) == changed);
        }
        QVERIFY(refused > 30);
    }

    void refusesOtherFiles() {
        for (const char* contents : {"id,group\n1,patient\n", ""}) {
            writeFile(path_, contents);
            verifyRefusedAndUntouched("not a Cohortex project");
        }
        Database(path_).query("CREATE TABLE visits (day)");
        verifyRefusedAndUntouched("not a Cohortex project");
    }

    void refusesANewerVersion() {
        Database(path_).query("PRAGMA user_version = 99");
        verifyRefusedAndUntouched("newer Cohortex");
    }

    void refusesAProjectThatIsOpenElsewhere() {
        const std::string before = readFile(path_);
        {
            const Project holder(path_, Project::Access::Write);
            VERIFY_REFUSED(open(), "open in another window");
            VERIFY_REFUSED(Project(path_, Project::Access::Read), "open in another window");
            VERIFY_REFUSED(writeProject(path_, {}), "open in another window");
        }
        QVERIFY(readFile(path_) == before);
        QCOMPARE(open().runs.size(), 1);
    }

    void readersShareAProject() {
        Project first(path_, Project::Access::Read);
        Project second(path_, Project::Access::Read);
        QVERIFY(workBytes(first.load({})) == workBytes(second.load({})));
    }

    void savingAsReplacesAnyFileAndGoesOnThere() {
        const QTemporaryDir elsewhere;
        const std::filesystem::path copy = utf8Path(elsewhere.filePath("copy.cohortex").toStdString());
        writeFile(copy, std::string(5000, 'x'));
        {
            Project project(path_, Project::Access::Write);
            project.saveAs(path_);
            project.saveAs(copy);
            project.keep(numberedOutcome(7));
            QVERIFY(!Project(path_, Project::Access::Write).find("7"));
        }
        Project project(copy, Project::Access::Read);
        QVERIFY(workBytes(project.load({})) == workBytes(work_));
        QVERIFY(project.find("7"));
    }
};

COHORTEX_TEST(ProjectTest)

}  // namespace cohortex::test

#include "project_test.moc"
