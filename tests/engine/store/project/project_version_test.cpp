#include "engine/analysis/statistics/metrics.h"
#include "engine/analysis/study/refit.h"
#include "engine/analysis/study/study.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/models/saved_model.h"
#include "engine/store/project/live_project.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <numeric>

namespace cohortex::test {

/// Users keep projects, so every later version must pass this test on the file as it was committed.
class ProjectVersionTest : public QObject {
    Q_OBJECT

    const std::filesystem::path fixture_ = fixture("version-1.cohortex");

private slots:

    void staysAsItWasUntilSomethingChanges() {
        const QTemporaryDir folder;
        const std::filesystem::path path = utf8Path(folder.filePath("copy.cohortex").toStdString());
        writeFile(path, readFile(fixture_));
        for (const bool changed : {false, true}) {
            auto project = std::make_unique<Project>(path, Project::Access::Write);
            Work work = project->load({});
            LiveProject live(std::move(project));
            // As the window does on opening, and on showing a page.
            live.setWork(work);
            live.flush();
            live.keepAnalysis(std::make_shared<const StoredAnalysis>(StoredAnalysis{"a"}));
            QVERIFY(live.findAnalysis("a") && live.upToDate());
            work.plan.repeats += changed ? 1 : 0;
            live.setWork(work);
            live.close();
            QCOMPARE(readFile(path) != readFile(fixture_), changed);
            QCOMPARE(Project(path, Project::Access::Read).findAnalysis("a") != nullptr, changed);
        }
    }

    void opensWhole() {
        const QTemporaryDir folder;
        const std::filesystem::path path = utf8Path(folder.filePath("copy.cohortex").toStdString());
        writeFile(path, readFile(fixture_));
        Project project(path, Project::Access::Write);
        const Work work = project.load({});

        QVERIFY(work.imported->simulated);
        QCOMPARE(work.imported->size(), 32);
        QCOMPARE(work.imported->regionCount(), 12);
        QCOMPARE(work.plan.overrides.integer("members"), 2);
        const Cohort& analysed = *work.subset.analysed;
        QCOMPARE(analysed.size(), 30);

        QCOMPARE(work.runs.size(), 2);
        for (const RunPtr& run : work.runs) {
            QVERIFY(run->result->finished() && !run->result->verdict.empty());
            QCOMPARE(run->finished.toSecsSinceEpoch(), 1'700'000'000);
            QCOMPARE(run->result->roster->fingerprint, makeRoster(analysed).fingerprint);
        }
        const OutcomePtr cell = work.runs[1]->result->find("hs-gcn", {"2"})->outcomes[1];
        QCOMPARE(cell->groupScores.rows(), std::ssize(work.runs[1]->result->splits[1].test));

        // A model that came back whole still knows its training subjects.
        QCOMPARE(work.models.size(), 2);
        std::vector<int> everyone(analysed.size());
        std::iota(everyone.begin(), everyone.end(), 0);
        for (const SavedModelPtr& model : work.models) {
            const Scores scores = model->predictor.model->score(makeSample(analysed, everyone), {});
            QVERIFY(measureSubjectAuc(makeRoster(analysed), everyone, scores.groups).value > 0.7);
        }
    }
};

COHORTEX_TEST(ProjectVersionTest)

}  // namespace cohortex::test

#include "project_version_test.moc"
