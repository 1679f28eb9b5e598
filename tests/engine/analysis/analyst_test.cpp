#include "engine/analysis/requests/analyst.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/demo.h"
#include "engine/core/distributions.h"
#include "engine/core/numerics.h"
#include "tests/support/counting_store.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class AnalystTest : public QObject {
    Q_OBJECT

    const CohortPtr cohort_ = std::make_shared<const Cohort>(demoCohort({.subjects = 40, .regions = 12}));
    const RosterPtr roster_ = std::make_shared<const Roster>(makeRoster(*cohort_));

    /// Any computing throws Cancelled under it.
    static Job stoppedJob() {
        std::stop_source source;
        source.request_stop();
        return {source.get_token()};
    }

private slots:
    void aStoredAnswerComputesNothing() {
        const auto store = std::make_shared<MemoryStore>();
        const AnalysisRequest request = AnalysisRequest::of({.repeats = 2});
        Analyst first(cohort_, roster_, store);
        const CommunitiesPtr communities = first.communities(request, {});
        const ExplanationPtr explanation = first.explanation(request, {});
        const PairComparison pair = first.comparison(request, {0, 1}, {});

        Analyst later(cohort_, roster_, store);
        QCOMPARE(later.communities(request, stoppedJob())->subjects, communities->subjects);
        QCOMPARE(later.explanation(request, stoppedJob())->performance, explanation->performance);
        QCOMPARE(later.comparison(request, {0, 1}, stoppedJob()).similarity, pair.similarity);
        QVERIFY_THROWS_EXCEPTION(Cancelled, later.communities(AnalysisRequest::of({.seed = 2}), stoppedJob()));
    }

    void aTunedRunAndItsCommandLookInsideTheSameModels() {
        const StudyPlan plan{
            .methods = {"hs-gcn"}, .repeats = 2, .tune = true, .search = {parseAxis("order=1,5")}, .rivals = false};
        MemoryStore outcomes;
        const StudyResultPtr study = runStudy(*cohort_, plan, outcomes, {});
        for (const AnalysisRequest& request :
             {AnalysisRequest::of(*study, study->methods[0]), AnalysisRequest::of(plan)}) {
            Analyst analyst(cohort_, roster_, std::make_shared<MemoryStore>());
            QCOMPARE(analyst.explanation(request, {})->performance,
                     study->methods[0].summary.metrics[Metric::SubjectAuc].mean);
        }
    }

    void aRunIsExplainedWithItsOwnSettingsWhenTheDefaultsHaveChanged() {
        MemoryStore outcomes;
        const StudyPlan plan{
            .methods = {"linear"}, .overrides = {{"connectivity", "tangent"}}, .repeats = 2, .rivals = false};
        StudyResult old = *runStudy(*cohort_, plan, outcomes, {});
        old.plan.overrides = {};
        QCOMPARE(AnalysisRequest::of(old, old.methods[0]).plan.overrides.values(), plan.overrides.values());
    }

    void fitsFromOtherNumericsAreNotReused() {
        const StudyPlan plan{.methods = {"linear"}, .repeats = 2, .rivals = false};
        const StudyTasks design = listTasks(*cohort_, plan);
        QCOMPARE(design.blank.numerics, currentNumerics());

        QVERIFY(fitIdentity("other", *roster_, plan, "linear", {}) !=
                fitIdentity(currentNumerics(), *roster_, plan, "linear", {}));
    }

    void covariatesNeverHoldTheTarget() {
        const auto aucOfCovariates = [&](const TargetChoice& target) {
            MemoryStore store;
            const Cohort chosen = applyChoices(demoCohort({.regions = 8}), {target});
            return runStudy(chosen, {.methods = {"covariates"}, .rivals = false}, store, {})
                ->methods[0]
                .summary.metrics[Metric::SubjectAuc]
                .mean;
        };
        QCOMPARE_LT(aucOfCovariates({.labelColumn = "sex"}), 0.65);
        QCOMPARE_LT(aucOfCovariates({.labelColumn = "site"}), 0.65);
        QCOMPARE_LT(aucOfCovariates({.scores = {{"age"}}}), 0.65);
        QCOMPARE_LT(aucOfCovariates({.covariates = {"group"}}), 0.65);
        QCOMPARE_GT(aucOfCovariates({.covariates = {"memory", "attention"}}), 0.7);
    }

    void scoresThatOverflowCostASweepOneCell() {
        Cohort cohort = *cohort_;
        const StudyPlan plan{.methods = {"pca-ktena"}, .repeats = 1, .axes = {parseAxis("dimension=2,3")}};
        Observation& wild = cohort.subjects[makeSplits(*roster_, plan)[0].test[0]].observation;
        wild.scan = std::make_shared<const Scan>(Scan{1e30F * wild.scan->connectivity});
        MemoryStore store;
        QVERIFY(runStudy(cohort, plan, store, {})->methods[0].outcomes[0]->diverged);
    }

    void intervalsOfFewPeopleUseStudentsExactValue() {
        QCOMPARE_LT(std::abs(studentQuantile(0.975, 2) - 4.302653), 1e-6);
    }
};

COHORTEX_TEST(AnalystTest)

}  // namespace cohortex::test

#include "analyst_test.moc"
