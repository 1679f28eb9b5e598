#include "engine/cohort/demo.h"
#include "engine/cohort/former_positions.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/store/migration/migration.h"
#include "engine/store/record_codec.h"
#include "engine/store/result_folder.h"
#include "tests/engine/store/project/sample_work.h"
#include "tests/support/failure.h"
#include "tests/support/folder_contents.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <sstream>

namespace cohortex {

class ResultFolderTest : public QObject {
    Q_OBJECT

    const Cohort cohort_ = demoCohort({.subjects = 40, .regions = 12});
    const StudyPlan evaluation_{
        .methods = {"hs-gcn"}, .overrides = {{"members", "2"}}, .repeats = 3, .permutations = 2};
    const StudyPlan sweep_{.methods = {"linear"}, .repeats = 2, .axes = {parseAxis("regularisation=1,2")}};
    QTemporaryDir scratch_;

    std::filesystem::path place(const char* name) const {
        return utf8Path(scratch_.path().toStdString()) / utf8Path(QTest::currentTestFunction()) / utf8Path(name);
    }

    /// Returns how many fits it computed, after which it stops if it has not finished.
    int runUpTo(int most, const char* name, const StudyPlan& plan, bool overwrite = false) const {
        std::stop_source stop;
        int fits = -1;
        const Job job{stop.get_token(), [&](const Progress&) { ++fits == most&& stop.request_stop(); }};
        try {
            runStudyInto(place(name), overwrite, cohort_, plan, job);
        } catch (const Cancelled&) {
            return fits;
        }
        return fits;
    }

private slots:
    void init() { setThreadCount(1); }

    void anInterruptedRunEndsWithTheSameFiles() {
        const int all = runUpTo(-1, "whole", evaluation_);
        QCOMPARE(runUpTo(4, "broken", evaluation_), 4);
        VERIFY_REFUSED(readResultFolder(place("broken")), "has not finished");
        VERIFY_REFUSED(runUpTo(-1, "broken", sweep_), "different unfinished run");
        setThreadCount(2);
        QCOMPARE(runUpTo(-1, "broken", evaluation_), all - 4);
        QVERIFY(test::folderContents(place("broken")) == test::folderContents(place("whole")));
    }

    void aDamagedOutcomeIsComputedAgain() {
        runUpTo(1, "out", sweep_);
        const auto key = listTasks(cohort_, sweep_).tasks.front().key;
        writeFile(place("out") / "cohortex-unfinished" / utf8Path(key + ".bin"), "cut short");
        QCOMPARE(runUpTo(-1, "out", sweep_), 4);
    }

    void aFolderReadsBackWhole() {
        const auto result = runStudyInto(place("out"), false, cohort_, evaluation_, {});
        const auto read = readResultFolder(place("out"));
        QCOMPARE(read->verdict, result->verdict);
        QVERIFY(read->methods.front().view()->similarity == result->methods.front().view()->similarity);
        writeResultFolder(place("copy"), false, *read, {});
        QVERIFY(test::folderContents(place("copy")) == test::folderContents(place("out")));

        Record record = toRecord(*read);
        record.fields["format"] = kStoredFormat + 1.0;
        writeFile(place("copy") / "study.bin", encodeRecord(record));
        VERIFY_REFUSED(readResultFolder(place("copy")), "newer");
        writeFile(place("copy") / "study.bin", "rubbish");
        VERIFY_REFUSED(readResultFolder(place("copy")), "damaged");
    }

    void otherRunsAndFilesAreOverwrittenOnlyOnRequest() {
        std::filesystem::create_directories(place("out"));
        writeFile(place("out") / "notes.txt", "mine");
        VERIFY_REFUSED(runUpTo(-1, "out", sweep_), "holds other files");
        VERIFY_REFUSED(runUpTo(-1, "out/notes.txt", sweep_, true), "is a file");
        runUpTo(-1, "out", sweep_, true);
        const auto before = test::folderContents(place("out"));
        QCOMPARE(runUpTo(-1, "out", sweep_), 0);
        VERIFY_REFUSED(runUpTo(-1, "out", evaluation_), "different run");
        QVERIFY(test::folderContents(place("out")) == before);

        runUpTo(-1, "out", evaluation_, true);
        const auto after = test::folderContents(place("out"));
        QVERIFY(after.contains("metrics.csv") && !after.contains("sweep.csv"));
        QCOMPARE(after.at("notes.txt"), "mine");
    }

    void aWiderSweepReusesTheFoldersCells() {
        runUpTo(-1, "out", sweep_);
        StudyPlan wider = sweep_;
        wider.axes = {parseAxis("regularisation=1:3")};
        QCOMPARE(runUpTo(-1, "out", wider, true), 2);
    }

    void aFailureKeepsTheFinishedFits() {
        int fits = -1;
        const Job failing{{}, [&](const Progress&) {
                              if (++fits == 3) {
                                  throw Error("The fit diverged.");
                              }
                          }};
        VERIFY_REFUSED(runStudyInto(place("out"), false, cohort_, sweep_, failing), "diverged");
        QCOMPARE(runUpTo(-1, "out", sweep_), 1);
    }

    void aResultOnFormerPositionsFindsItsCohort() {
        const std::filesystem::path project = utf8Path(scratch_.filePath("aal.cohortex").toStdString());
        Cohort cohort = demoCohort({.subjects = 8, .regions = 116});
        cohort.atlas = std::make_shared<const Atlas>(builtInAtlas("aal-116"));
        const auto imported = std::make_shared<const Cohort>(cohort);
        test::writeProject(project, {.imported = imported, .subset = makeSubset(imported)});
        cohort.atlas = std::make_shared<const Atlas>(withFormerPositions(*cohort.atlas));
        cohort.recipe.source.path = project;
        const CohortPtr reopened = reopenCohort(makeRoster(cohort), ".", {});
        QVERIFY(reopened && *reopened->atlas == *cohort.atlas);
    }

    void aResultFindsItsCohortThoughTheFilesNowRaiseAQuestion() {
        const std::filesystem::path folder = utf8Path(scratch_.filePath("repeats").toStdString());
        makeFolder(folder);
        std::string table = "id,group\n";
        for (int index = 0; index < 16; ++index) {
            table += index % 2 == 0 ? fmt::format("s{},{}\n", index / 2, index < 8 ? "control" : "patient") : "";
            std::ostringstream matrix;
            matrix << cohort_.subjects[index].connectivity() << '\n';
            writeFile(folder / utf8Path(fmt::format("s{}_{}.txt", index / 2, 1 + index % 2)), matrix.str());
        }
        writeFile(folder / "participants.csv", table);
        Roster roster = makeRoster(importCohort({.source = {.path = folder}, .selection = {.visits = {"all"}}}, {}));
        roster.recipe.selection.visits.visit.clear();
        VERIFY_REFUSED(importCohort(roster.recipe, {}), "--pattern");
        const CohortPtr reopened = reopenCohort(roster, ".", {});
        QVERIFY(reopened && reopened->size() == 16);
    }

    void aFailureBeforeAnyFitLeavesNothing() {
        Cohort cohort = cohort_;
        cohort.atlas = std::make_shared<Atlas>(Atlas{{}, std::vector<Region>(12)});
        VERIFY_REFUSED(runStudyInto(place("out"), false, cohort, {.methods = {"s-gcn-ktena"}}, {}), "coordinates");
        QVERIFY(!std::filesystem::exists(place("out")));
    }
};

COHORTEX_TEST(ResultFolderTest)

}  // namespace cohortex

#include "result_folder_test.moc"
