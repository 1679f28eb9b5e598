#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/project/drafts.h"
#include "engine/store/project/live_project.h"
#include "tests/engine/store/project/sample_work.h"
#include "tests/support/failure.h"
#include "tests/support/full_disk.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <csignal>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace cohortex::test {
namespace {

using StepDone = std::function<void(int step)>;

/// Runs `writer` in a child process and sends it SIGKILL at a random moment of a later step, however slow the disk.
/// Returns the last step that it reported as done.
int killWhileWriting(Random& random, const std::function<void(const StepDone&)>& writer) {
    std::array<int, 2> channel{};
    const pid_t child = pipe(channel.data()) == 0 ? fork() : -1;
    if (child < 0) {
        throw Error("Cannot start the writer.");
    }
    if (child == 0) {
        try {
            writer([&](int step) { std::ignore = write(channel[1], &step, sizeof step); });
        } catch (const std::exception& error) {
            qWarning("%s", error.what());
        }
        _exit(1);
    }
    close(channel[1]);
    int step = -1;
    std::ignore = read(channel[0], &step, sizeof step);
    const auto start = std::chrono::steady_clock::now();
    std::ignore = read(channel[0], &step, sizeof step);
    std::this_thread::sleep_for(1.5 * random.uniform() * (std::chrono::steady_clock::now() - start));
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    while (read(channel[0], &step, sizeof step) > 0) {
    }
    close(channel[0]);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL) {
        throw Error("The writer failed before it was killed.");
    }
    return step;
}

bool wasKilledMidway(const std::filesystem::path& project) {
    return QFileInfo(std::filesystem::path(project) += "-journal").size() > 0;
}

}  // namespace

class ProjectCrashTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> folder_;
    std::filesystem::path path_;
    std::array<Work, 2> works_{sampleWork(1), sampleWork(2)};

    /// Each step replaces every scan and run, and leaves its number in the plan.
    Work workOfStep(int step) const {
        Work work = works_[step % 2];
        work.plan.seed = step;
        return work;
    }

private slots:
    void init() {
        folder_ = std::make_unique<QTemporaryDir>();
        path_ = utf8Path(folder_->filePath("study.cohortex").toStdString());
        qputenv("XDG_DATA_HOME", folder_->path().toUtf8());
    }

    void aKilledWriterLosesNothingThatWasSaved() {
        Random random(1);
        writeProject(path_, workOfStep(0));
        int saved = 0;
        int midway = 0;
        for (int round = 0; round < 100; ++round) {
            const int reported = killWhileWriting(random, [&](const StepDone& done) {
                Project project(path_, Project::Access::Write);
                for (int step = saved;; ++step) {
                    done(step);
                    project.keep(numberedOutcome(step + 1));
                    project.save(workOfStep(step + 1));
                }
            });
            midway += wasKilledMidway(path_) ? 1 : 0;

            Project project(path_, round % 2 == 0 ? Project::Access::Read : Project::Access::Write);
            const Work work = project.load({});
            const int first = std::exchange(saved, static_cast<int>(work.plan.seed));
            QVERIFY(saved == reported || saved == reported + 1);
            QVERIFY(workBytes(work) == workBytes(workOfStep(saved)));
            QVERIFY(project.summary().fits >= saved);
            for (int step = first + 1; step <= saved; ++step) {
                QVERIFY(project.find(std::to_string(step))->groupScores == numberedOutcome(step)->groupScores);
            }
        }
        qInfo("%d steps saved; %d kills fell inside a transaction", saved, midway);
        QVERIFY(saved >= 100 && midway > 0);
    }

    void aKillDuringSaveAsLeavesTheOldProjectOrTheNew() {
        Random random(2);
        writeProject(path_, workOfStep(0));
        for (int round = 0; round < 25; ++round) {
            killWhileWriting(random, [&](const StepDone& done) {
                for (int step = 0;; ++step) {
                    done(step);
                    writeProject(path_, workOfStep(step));
                }
            });
            const Work work = Project(path_, Project::Access::Write).load({});
            QVERIFY(workBytes(work) == workBytes(workOfStep(static_cast<int>(work.plan.seed))));
        }
    }

    void aKillWhileMakingAProjectLeavesItsNameFree() {
        for (const rlim_t bytes : {2000, 20'000}) {
            const pid_t child = fork();
            if (child == 0) {
                Project project;
                project.save(works_[0]);
                const FullDisk full(bytes);
                std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
                project.saveAs(path_);
                _exit(0);
            }
            int status = 0;
            waitpid(child, &status, 0);
            QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
            QVERIFY(!std::filesystem::exists(path_));
        }
        writeProject(path_, works_[0]);
        QCOMPARE(QDir(folder_->path()).entryList(QDir::Files | QDir::Hidden), QStringList{"study.cohortex"});
    }

    void aLockThatWasNeverSignedBlocksNobody() {
        writeProject(path_, workOfStep(4));
        writeFile(std::filesystem::path(path_) += "-lock", "");
        QCOMPARE(Project(path_, Project::Access::Write).load({}).plan.seed, std::uint64_t(4));
    }

    void unnamedWorkIsOfferedBackAfterAKill() {
        Random random(3);
        const int reported = killWhileWriting(random, [&](const StepDone& done) {
            LiveProject project;
            project.setWork(works_[0]);
            for (int step = 1;; ++step) {
                project.keep(numberedOutcome(step));
                done(step);
            }
        });
        const std::vector<Draft> drafts = abandonedDrafts();
        QCOMPARE(drafts.size(), 1);
        QCOMPARE(drafts[0].summary.runs, 1);
        QVERIFY(drafts[0].summary.fits >= reported);
        for (const auto& path : {drafts[0].path, draftFolder()}) {
            using std::filesystem::perms;
            QCOMPARE(std::filesystem::status(path).permissions() & (perms::group_all | perms::others_all), perms::none);
        }
        {
            Project project(drafts[0].path, Project::Access::Write);
            QVERIFY(workBytes(project.load({})) == workBytes(works_[0]));
            QVERIFY(abandonedDrafts().empty());
            VERIFY_REFUSED(discardDraft(drafts[0].path), "another window");
        }
        discardDraft(drafts[0].path);
        QVERIFY(std::filesystem::is_empty(draftFolder()));
    }

    void aFullDiskLeavesWhatWasSaved() {
        Work larger = workOfStep(1);
        larger.runs.push_back(works_[0].runs[0]);
        for (const int room : {0, 1000, 4096, 20'000}) {
            writeProject(path_, workOfStep(0));
            {
                Project project(path_, Project::Access::Write);
                project.load({});
                const FullDisk full(std::filesystem::file_size(path_) + room);
                VERIFY_REFUSED(project.save(larger), "disk is full");
                QVERIFY(workBytes(project.load({})) == workBytes(workOfStep(0)));
            }
            QVERIFY(workBytes(Project(path_, Project::Access::Read).load({})) == workBytes(workOfStep(0)));
        }
    }

    void aFailedSaveAsLeavesNoFileAndKeepsTheDraft() {
        LiveProject project;
        project.setWork(works_[0]);
        project.flush();
        {
            const FullDisk full(10'000);
            VERIFY_REFUSED(project.saveAs(path_), "disk is full");
        }
        QVERIFY(!std::filesystem::exists(path_));
        project.close();
        QCOMPARE(abandonedDrafts().size(), 1);
    }

    void workThatAFullDiskRefusedIsSavedOnceThereIsRoom() {
        LiveProject project;
        project.setWork(works_[0]);
        {
            const FullDisk full(30'000);
            project.keep(numberedOutcome(1));
            project.keep(numberedOutcome(2));
            VERIFY_REFUSED(project.flush(), "disk is full");
            VERIFY_REFUSED(project.close(), "disk is full");
            QVERIFY(project.find("1") && !project.upToDate());
        }
        project.saveAs(path_);
        QVERIFY(project.upToDate());
        project.close();
        QVERIFY(std::filesystem::is_empty(draftFolder()));
        Project saved(path_, Project::Access::Read);
        QVERIFY(workBytes(saved.load({})) == workBytes(works_[0]));
        QCOMPARE(saved.summary().fits, 2);
    }
};

COHORTEX_TEST(ProjectCrashTest)

}  // namespace cohortex::test

#include "project_crash_test.moc"
