#include "engine/store/project/loading.h"
#include "tests/app/stored_scores.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// Users keep what they stored, so every later release must pass this on the files as release 0.1.0 wrote them.
class Version1Test : public QObject {
    Q_OBJECT

    const LabStudy lab_;

private slots:
    void initTestCase() {
        std::filesystem::copy(fixture("version-1"), lab_.at("demo"), std::filesystem::copy_options::recursive);
        std::filesystem::copy(fixture("version-1-from-files"), lab_.at("files"),
                              std::filesystem::copy_options::recursive);
    }

    void bothResultFoldersReport() {
        VERIFY_DONE(lab_.run("report demo/evaluation demo/sweep --out folders.html"));
        for (const char* part :
             {"Cohortex 0.1.0", "HS-GCN (paper)", "The permutation test", "Sweep:", "The consensus communities"}) {
            QVERIFY2(lab_.read("folders.html").contains(part), part);
        }
    }

    void theProjectKeepsItsRunsAndIsOnlyRead() {
        const auto before = lab_.files().at(lab_.at("demo/study.cohortex"));
        const Work work = loadWork(lab_.at("demo/study.cohortex"), {});
        QCOMPARE(work.runs.size(), 2);
        for (const RunPtr& run : work.runs) {
            QVERIFY(run->result->finished());
            QCOMPARE(run->result->roster->fingerprint, makeRoster(*work.subset.analysed).fingerprint);
        }
        VERIFY_DONE(lab_.run("report demo/study.cohortex --out project.html"));
        QVERIFY(lab_.files().at(lab_.at("demo/study.cohortex")) == before);
    }

    void savingToTheProjectUpgradesItWhole() {
        std::filesystem::copy(lab_.at("demo/study.cohortex"), lab_.at("copy.cohortex"));
        {
            Project project(lab_.at("copy.cohortex"), Project::Access::Write);
            project.save(project.load({}));
            project.keepAnalysis(std::make_shared<StoredAnalysis>(StoredAnalysis{"key", {}}));
        }
        Project project(lab_.at("copy.cohortex"), Project::Access::Read);
        QVERIFY(project.findAnalysis("key"));
        const Work work = project.load({});
        QCOMPARE(work.runs.size(), 2);
        QVERIFY(work.runs[1]->result->finished() && work.runs[1]->cohort);
    }

    void modelsGiveTheSameScores() {
        VERIFY_DONE(lab_.run("score demo/study.cxmodel demo/new --same-scanner --out scores"));
        compareScores(lab_, "demo/expected-scores.csv");
        VERIFY_DONE(lab_.run(
            "score files/adjusted.cxmodel files/sim-001.csv --table files/people.csv --age years --same-scanner "
            "--out scores --overwrite"));
        compareScores(lab_, "files/expected-scores.csv");
    }

    void cohortsFromFilesCanBeChosenFromAgain() {
        for (const char* name : {"files/first.cohortex", "files/packed.cohortex"}) {
            const Work work = loadWork(lab_.at(name), {});
            const Cohort again = applyChoices(*work.imported, {});
            QCOMPARE(again.groups, Texts({"control", "patient"}));
            QCOMPARE(again.excluded.size(), 3);
            QCOMPARE(makeRoster(again).fingerprint, work.runs.at(0)->result->roster->fingerprint);
        }
    }

    void oldNotesNameNobodyUnlessAsked() {
        VERIFY_DONE(lab_.run("report files/first.cohortex --out plain.html"));
        VERIFY_DONE(lab_.run("report files/first.cohortex --identify --out named.html"));
        for (const char* secret : {"MadeupA", "sim-0", "1887-03-14"}) {
            QVERIFY2(!lab_.read("plain.html").contains(secret) && lab_.read("named.html").contains(secret), secret);
        }
    }
};

COHORTEX_TEST(Version1Test)

}  // namespace cohortex::test

#include "version_1_test.moc"
