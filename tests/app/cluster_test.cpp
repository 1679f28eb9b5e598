#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/cluster/slurm.h"
#include "engine/store/record_codec.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>

namespace cohortex::test {

/// The parts and the merge, with no Slurm. tests/cluster has the test on a real one.
class ClusterCommandsTest : public QObject {
    Q_OBJECT

    const QString kStudy = "--demo --demo-subjects 48 --repeats 2 --set epochs=2 ";
    const QString kSmallJob = "cluster-write " + kStudy + "--methods linear,pca --no-rivals --parts 4 ";
    std::unique_ptr<QTemporaryDir> folder_;

    Finished run(const QString& line, const QStringList& more = {}) const {
        return runCohortex(line.split(' ', Qt::SkipEmptyParts) + more, folder_->path(), {"PATH=" + folder_->path()});
    }

    std::filesystem::path path(const QString& name) const { return utf8Path(folder_->filePath(name).toStdString()); }

    int runScript(const QString& job, int part, const QString& from) const {
        QProcess shell;
        shell.setWorkingDirectory(folder_->filePath(from));
        shell.start("env", {QString("SLURM_ARRAY_TASK_ID=%1").arg(part), "sh", folder_->filePath(job + "/job.sbatch")});
        return waitFor(shell).status;
    }

    void mock(const QString& command, const std::string& script) const {
        writeFile(path(command), "#!/bin/sh\n" + script);
        QVERIFY(
            QFile::setPermissions(folder_->filePath(command), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
    }

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }

    void mergesToTheFilesOfALocalRun_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("options");
        QTest::newRow("sweep") << "sweep" << "--methods hs-gcn-paper,linear --vary order=1,2";
        QTest::newRow("nested search") << "evaluate" << "--methods hs-gcn-paper --tune --search order=1,2";
        QTest::newRow("permutations") << "evaluate" << "--methods linear --permutations 4";
    }

    void mergesToTheFilesOfALocalRun() {
        QFETCH(QString, command);
        QFETCH(QString, options);
        QCOMPARE(run("cluster-write --parts 3 --out job " + kStudy + options).status, 0);
        for (const QString part : {"3", "1", "2"}) {
            QCOMPARE(run("cluster-run job --threads 1 --part " + part).status, 0);
        }
        const Finished merged = run("cluster-merge job --out merged");
        QCOMPARE(merged.status, 0);
        QCOMPARE(merged.out, run(command + " --out local " + kStudy + options).out);
        const QStringList files = QDir(folder_->filePath("local")).entryList(QDir::Files);
        QVERIFY(files.contains("run.json"));
        for (const QString& file : files) {
            QVERIFY2(readFile(path("merged/" + file)) == readFile(path("local/" + file)), qPrintable(file));
        }
    }

    void namesMissingDamagedAndMisplacedParts() {
        QCOMPARE(run(kSmallJob + "--out job").status, 0);
        QCOMPARE(run("cluster-run job --part 3").status, 0);
        const std::string third = readFile(path("job/parts/3.bin"));
        writeFile(path("job/parts/1.bin"), third.substr(0, third.size() / 2));
        writeFile(path("job/parts/4.bin"), third);
        const Finished merge = run("cluster-merge job --out merged");
        QCOMPARE(merge.status, 1);
        QVERIFY2(merge.err.contains("1 of 4 parts are finished. Missing: 1-2,4."), qPrintable(merge.err));
        QVERIFY(!QFile::exists(folder_->filePath("merged")));
        QCOMPARE(run("cluster-run job --part 5").status, 2);
        QVERIFY(run("cluster-submit job").err.contains("no Slurm"));

        for (const char* command : {"sbatch", "squeue"}) {
            QVERIFY(QFile::link("/bin/false", folder_->filePath(command)));
        }
        QVERIFY(run("cluster-merge job --out merged").err.contains("Missing: 1-2,4. They may still be in the queue."));
        QVERIFY(run("cluster-submit job").err.contains("Nothing was submitted. Slurm's squeue failed"));
    }

    void theScriptTakesAnyFolderNameAndSurvivesAMove() {
        const QString name = "Zoë's \"job\" $HOME `a`; *\nb";
        QCOMPARE(run(kSmallJob, {"--out", name}).status, 0);
        QCOMPARE(runScript(name, 1, "."), 0);
        QVERIFY(QDir(folder_->path()).rename(name, "moved"));
        QCOMPARE(runScript("moved", 2, "moved"), 0);
        QCOMPARE(QDir(folder_->filePath("moved/parts")).entryList(QDir::Files), QStringList({"1.bin", "2.bin"}));
    }

    void refusesResourcesThatAreNotOneWord() {
        QCOMPARE(run(kSmallJob + "--out job", {"--partition", "short\necho"}).status, 2);
        QVERIFY(run(kSmallJob + "--out job", {"--time", "2 hours"}).err.contains("such as 2:00:00"));
        QVERIFY(QDir(folder_->path()).isEmpty());
    }

    void refusesATimeThatSlurmWouldReadAsMinutes() {
        const Finished refused = run(kSmallJob + "--out job --time 2:00");
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.err.contains("Write 2:00:00 for hours and minutes"), qPrintable(refused.err));
        for (const QString time : {"120", "2:00:00", "1-2", "1-2:00"}) {
            QCOMPARE(run(kSmallJob + "--out job --time " + time).status, 0);
        }
    }

    void variablesFillInButNeverOverrideTheScript() {
        QCOMPARE(run(kSmallJob + "--out job --time 30 --memory 2G").status, 0);
        writeFile(path("job/job.sbatch"),
                  "#SBATCH -plong --gres-flags=x\n#SBATCH --qos high # -A no\n" + readFile(path("job/job.sbatch")));
        mock("squeue", "");
        mock("sbatch", "echo $SBATCH_TIMELIMIT $SBATCH_MEM_PER_CPU $SBATCH_PARTITION $SBATCH_QOS $SBATCH_WAIT "
                       "$SBATCH_ACCOUNT $SBATCH_GRES >seen; echo 7");
        const QStringList variables{"PATH=" + folder_->path(), "SBATCH_TIMELIMIT=1", "SBATCH_MEM_PER_CPU=1M",
                                    "SBATCH_PARTITION=short",  "SBATCH_QOS=low",     "SBATCH_WAIT=1",
                                    "SBATCH_ACCOUNT=lab",      "SBATCH_GRES=disk"};
        QCOMPARE(runCohortex({"cluster-submit", "job"}, folder_->path(), variables).status, 0);
        QCOMPARE(readFile(path("job/seen")), "lab disk\n");
    }

    void queuedPartsAreFoundOnAnyClusterWhateverTheUserFilters() {
        QCOMPARE(run(kSmallJob + "--out job").status, 0);
        mock("sbatch", "echo '7;far'");
        mock("squeue", R"([ -z "$SQUEUE_PARTITION" ] || exit 0
                          case "$*" in *--clusters=all*) printf 'CLUSTER: far\n2\n3\n' ;; *) echo 1 ;; esac)");
        const QStringList variables{"PATH=" + folder_->path(), "SQUEUE_PARTITION=other"};
        QCOMPARE(runCohortex({"cluster-submit", "job"}, folder_->path(), variables).out,
                 "Submitted part 4 as Slurm job 7 on cluster far.\n");
    }

    void requeuedPartsAreNotSubmittedTwice() {
        QCOMPARE(run(kSmallJob + "--out job").status, 0);
        mock("sbatch", "echo 7");
        // Part 1 is pending, and parts 2 and 3 are in states such as REQUEUE_HOLD, which a list of states leaves out.
        mock("squeue", R"(case "$*" in *--states*) echo 1 ;; *) printf '1\n2\n3\n' ;; esac)");
        QCOMPARE(runCohortex({"cluster-submit", "job"}, folder_->path(), {"PATH=" + folder_->path()}).out,
                 "Submitted part 4 as Slurm job 7.\n");
    }

    void aJobFromOtherNumericsIsRefused() {
        QCOMPARE(run("cluster-write --demo --demo-subjects 24 --demo-regions 8 --parts 1 --out job").status, 0);
        const std::filesystem::path file = utf8Path(folder_->filePath("job/job.bin").toStdString());
        Record job = decodeRecord(readFile(file));
        job.fields["numerics"] = std::string("other");
        writeFile(file, encodeRecord(job));
        VERIFY_FAILED(run("cluster-run job --part 1"), "numerics other");
    }

    void rewritesOnlyTheSameJob() {
        QCOMPARE(run(kSmallJob + "--out job").status, 0);
        QVERIFY(!QFileInfo(folder_->filePath("job")).permission(QFile::ReadOther));
        QCOMPARE(run(kSmallJob + "--out job --memory 2G").status, 0);
        QVERIFY(run(kSmallJob + "--out job --seed 2").err.contains("a different job"));
        QVERIFY(readFile(path("job/job.sbatch")).find("\n#SBATCH --mem=2G\n") != std::string::npos);
    }

    void spellsRangesAsSlurmDoes() {
        QCOMPARE(indexRanges({}), "");
        QCOMPARE(indexRanges({1, 2, 3, 5, 7, 8}), "1-3,5,7-8");
    }
};

COHORTEX_TEST(ClusterCommandsTest)

}  // namespace cohortex::test

#include "cluster_test.moc"
