#include "engine/analysis/study/nested_search.h"
#include "engine/analysis/study/study.h"
#include "engine/cohort/demo.h"
#include "engine/core/parallel.h"
#include "tests/support/counting_store.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex {

class StudyTest : public QObject {
    Q_OBJECT

    const Cohort cohort_ = demoCohort({.subjects = 40, .regions = 16});
    const Settings quick_{{"epochs", "2"}, {"members", "1"}};

    static StudyResultPtr runAfresh(const Cohort& cohort, const StudyPlan& plan) {
        MemoryStore store;
        return runStudy(cohort, plan, store, {});
    }

    static std::vector<std::string> allMethods() {
        std::vector<std::string> names;
        std::ranges::transform(methodTable(), std::back_inserter(names), &Method::name);
        std::erase_if(names, [](const std::string& name) { return !findMethod(name).suits(Predicts::Groups); });
        return names;
    }

    static bool says(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

private slots:
    void namingOneGroupForEveryoneIsNoted() {
        Cohort cohort = demoCohort({.subjects = 30, .regions = 8});
        const auto noted = [&] {
            MemoryStore store;
            const auto study = runStudy(cohort, {.methods = {"linear"}, .repeats = 2, .rivals = false}, store, {});
            return std::ranges::any_of(study->notes, [](const std::string& note) {
                return note.starts_with("Linear model named one group for everyone");
            });
        };
        QVERIFY(!noted());
        for (Subject& subject : cohort.subjects) {
            subject.observation.scan = cohort.subjects[0].observation.scan;
        }
        QVERIFY(noted());
    }
    void cleanup() { setThreadCount(0); }

    void moreCellsOrRepeatsComputeOnlyWhatIsNew() {
        test::CountingStore store;
        StudyPlan plan{
            .methods = {"hs-gcn", "s-gcn"}, .overrides = quick_, .repeats = 2, .axes = {parseAxis("window=1:2")}};
        runStudy(cohort_, plan, store, {});
        QCOMPARE(store.kept.load(), 6);
        plan.axes = {parseAxis("window=1:3")};
        runStudy(cohort_, plan, store, {});
        QCOMPARE(store.kept.load(), 8);
        plan.repeats = 3;
        const auto result = runStudy(cohort_, plan, store, {});
        QCOMPARE(store.kept.load(), 12);
        QCOMPARE(result->find("s-gcn", {"1"})->outcomes, result->find("s-gcn", {"3"})->outcomes);
    }

    void keysFollowEverythingThatAResultDependsOn() {
        const auto key = [](const Cohort& cohort, const StudyPlan& plan) {
            return listTasks(cohort, plan).tasks[0].key;
        };
        const std::string usual = key(cohort_, {});
        for (const StudyPlan& plan : {StudyPlan{.overrides = {{"order", "2"}}}, StudyPlan{.split = SplitScheme::KFold},
                                      StudyPlan{.testFraction = 0.3}, StudyPlan{.seed = 2}, StudyPlan{.tune = true}}) {
            QVERIFY(key(cohort_, plan) != usual);
        }
        std::vector<Cohort> changed(4, cohort_);
        changed[0].subjects[9].group ^= 1;
        changed[1].subjects[9].observation.scan = cohort_.subjects[8].observation.scan;
        changed[2].subjects[9].observation.covariates.set(kAge, 99.0);
        changed[3].subjects[9].unit = cohort_.subjects[8].unit;
        for (const Cohort& cohort : changed) {
            QVERIFY(key(cohort, {}) != usual);
        }
    }

    void everyCellGetsAFirstRepeatBeforeAnyGetsASecond() {
        setThreadCount(1);
        std::stop_source stop;
        test::CountingStore store;
        store.onKeep = [&](int count) { count == 3 && stop.request_stop(); };
        const StudyPlan plan{
            .methods = {"hs-gcn"}, .overrides = quick_, .repeats = 5, .axes = {parseAxis("order=1:3")}};
        StudyResultPtr partial;
        const StudyObserver observer{.onPartial = [&](const StudyResultPtr& result) { partial = result; }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, runStudy(cohort_, plan, store, {stop.get_token()}, observer));
        QVERIFY(!partial->finished());
        for (const MethodResult& entry : partial->methods) {
            QCOMPARE(entry.summary.finishedSplits, 1);
        }
        QCOMPARE(test::missingTaskCount(listTasks(cohort_, plan), store), 12);
    }

    void theBestCellIsChosenByValidationEvenWithFixedEpochs() {
        const auto result =
            runAfresh(cohort_, {.methods = {"hs-gcn-paper"}, .overrides = quick_, .axes = {parseAxis("order=1:4")}});
        QVERIFY(result->best >= 0);
        for (const MethodResult& entry : result->methods) {
            QVERIFY(entry.summary.validationMetric <= result->methods[result->best].summary.validationMetric);
        }
    }

    void aSweepTellsNoiseFromRealDifferences() {
        Cohort cohort = demoCohort({.subjects = 80, .regions = 16});
        StudyPlan plan{.methods = {"linear"}, .axes = {parseAxis("regularisation=1,1.1")}};
        QVERIFY(runAfresh(cohort, plan)->withinNoise);
        for (Subject& subject : cohort.subjects) {
            subject.observation.covariates.set(kAge, 1.0 * subject.group);
        }
        plan.methods = {"covariates", "pca"};
        QVERIFY(!runAfresh(cohort, plan)->withinNoise);
    }

    void divergenceEndsAnEvaluationButNotASweep() {
        Cohort cohort = cohort_;
        cohort.correlations = false;
        for (Subject& subject : cohort.subjects) {
            subject.observation.scan = std::make_shared<Scan>(Scan{subject.connectivity() * 1e30F});
        }
        StudyPlan plan{.methods = {"hs-gcn-paper"}, .overrides = quick_, .repeats = 1, .rivals = false};
        QVERIFY_THROWS_EXCEPTION(Diverged, runAfresh(cohort, plan));
        plan.axes = {parseAxis("order=1,2")};
        const auto result = runAfresh(cohort, plan);
        QCOMPARE(result->methods.front().summary.metrics[Metric::SubjectAuc].mean, 0.5);
        QVERIFY(says(result->notes.back(), "diverged in 2"));
    }

    void theNestedSearchChoosesFromItsGridAndLeavesFixedParametersAlone() {
        StudyPlan plan{.methods = {"pca-ktena"}, .overrides = {{"window", "3"}}, .repeats = 1, .tune = true};
        QCOMPARE(searchGrid(plan, findMethod("hs-gcn")).size(), 2);
        QCOMPARE(searchGrid(plan, findMethod("linear")).size(), 0);
        plan.search = {parseAxis("dimension=1,6")};
        const OutcomePtr tuned = runAfresh(cohort_, plan)->methods.front().outcomes.front();
        plan = {.methods = plan.methods, .overrides = tuned->tuned, .repeats = 1};
        QVERIFY(tuned->tuned.contains("dimension"));
        QVERIFY(runAfresh(cohort_, plan)->methods.front().outcomes.front()->groupScores == tuned->groupScores);
    }

    void withShuffledDiagnosesEveryMethodIsAtChance() {
        constexpr int kShuffles = 10;
        Cohort cohort = demoCohort({.subjects = 80, .regions = 16});
        const Roster roster = makeRoster(cohort);
        std::map<std::string, double> means;
        for (int shuffle = 0; shuffle < kShuffles; ++shuffle) {
            std::vector<int> groups = roster.target.groups;
            Random(shuffle).shuffle(groups);
            for (int subject = 0; subject < cohort.size(); ++subject) {
                cohort.subjects[subject].group = groups[subject];
            }
            const auto result = runAfresh(
                cohort, {.methods = allMethods(), .overrides = {{"epochs", "8"}, {"members", "1"}}, .repeats = 2});
            for (const MethodResult& entry : result->methods) {
                means[entry.method] += entry.summary.metrics[Metric::SubjectAuc].mean / kShuffles;
            }
        }
        for (const auto& [method, mean] : means) {
            QVERIFY2(std::abs(mean - 0.5) < 0.08, fmt::format("{}: {}", method, mean).c_str());
        }
    }

    void theVerdictFitsItsRivalsAndPointsOutAConfoundedSite() {
        Cohort cohort = demoCohort({.subjects = 120, .regions = 16});
        for (int row = 0; row < cohort.size(); ++row) {
            Subject& subject = cohort.subjects[row];
            subject.observation.covariates.set(kSite, (subject.group == 0) == (row % 7 > 0) ? "Trio" : "Prisma");
            subject.observation.scan = cohort_.subjects[0].observation.scan;
        }
        const auto result = runAfresh(cohort, {.methods = {"pca-ktena"}});
        QVERIFY(result->find("linear")->rival && result->find("covariates")->rival);
        QVERIFY2(says(result->verdict, "not clearly better than chance"), result->verdict.c_str());
        QVERIFY2(says(result->verdict, "nothing clear beyond the covariates"), result->verdict.c_str());
        QCOMPARE(result->roster->confounds.at(0).variable, "site");
        QCOMPARE(result->methods.front().summary.sites.size(), 2);
    }
};

COHORTEX_TEST(StudyTest)

}  // namespace cohortex

#include "study_test.moc"
