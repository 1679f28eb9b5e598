#include "engine/analysis/findings/coupling.h"
#include "engine/analysis/study/study.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/combined_scans.h"
#include "engine/cohort/several_measures.h"
#include "engine/core/descriptives.h"
#include "engine/import/import_cohort.h"
#include "engine/store/cohort_record.h"
#include "engine/store/record_codec.h"
#include "tests/app/measure_study.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class SeveralMeasuresTest : public QObject {
    Q_OBJECT

    const MeasureStudy study_;

    Cohort open(const Texts& words = {}) const { return importCohort(study_.recipe(words), {}); }

    static std::string reasonFor(const Cohort& cohort, const std::string& id) {
        const auto found = std::ranges::find(cohort.excluded, id, &Exclusion::name);
        return found == cohort.excluded.end() ? "" : found->reason.text;
    }

    static StudyResultPtr evaluate(const Cohort& cohort, const Texts& methods) {
        MemoryStore store;
        return runStudy(cohort, {.methods = methods, .repeats = 4, .rivals = false}, store, {});
    }

    static double spearman(const std::vector<double>& first, const std::vector<double>& second) {
        const auto ranks = [](const std::vector<double>& values) {
            return convertAll(values, [&](double value) {
                return static_cast<double>(std::ranges::count_if(values, [&](double other) { return other < value; }));
            });
        };
        return correlation(ranks(first), ranks(second));
    }

private slots:
    void aStoredChangeKeepsItsWaitAndItsRuns() {
        const Cohort cohort = open({"--measure", "rest"});
        Scan change = changeScan({{0, 0, 0, meanOfRuns(cohort, {0, 1})}, {1, 1, 0, meanOfRuns(cohort, {2})}}, true);
        change.followUp = 7;
        const auto stored = scanFromRecord(scanRecord(std::make_shared<const Scan>(change), false));
        QVERIFY(stored->followUp == 7);
        QVERIFY(stored->visits[0].scan->runs && !stored->visits[1].scan->runs);
    }

    void peopleAreJoinedAndThoseWhoLackAMeasureCounted() {
        const Cohort cohort = open();
        QCOMPARE(measureNames(cohort), Texts({"rest", "task", "wires"}));
        QCOMPARE(cohort.size(), MeasureStudy::kPeople - 2);
        QCOMPARE(reasonFor(cohort, "sim-001"), "Lacks the measure 'wires'");
        QCOMPARE(reasonFor(cohort, "sim-002"), "Lacks the measure 'rest'");
        QVERIFY(cohort.correlations && !cohort.measures[2]->correlations);
        const Cohort task = open({"--measure", "task"});
        QVERIFY(task.measures.empty() && task.size() == MeasureStudy::kPeople);
        QVERIFY(cohort.subjects.front().otherScans[0]->connectivity == task.subjects[2].connectivity());
        VERIFY_REFUSED(requireChosenMeasure(cohort), "--measure wires");
        VERIFY_REFUSED(open({"--measure", "rest,dti"}), "none of the measures: rest, task, wires");
    }

    void choosingLaterIsTheSameAsReadingThatWay() {
        const Cohort all = open();
        for (const Texts& words : std::vector<Texts>{{},
                                                     {"--measure", "wires"},
                                                     {"--measure", "task,rest"},
                                                     {"--measure", "wires,rest", "--where", "age=25:55"},
                                                     {"--exclude", "sim-001,sim-002,sim-007", "--balance", "age"},
                                                     {"--target", "memory"}}) {
            const Recipe recipe = recipeOf(words);
            const Cohort later = applyChoices(all, {recipe.target, recipe.selection});
            const std::string fingerprint = makeRoster(later).fingerprint;
            QCOMPARE(makeRoster(open(words)).fingerprint, fingerprint);
            QCOMPARE(makeRoster(importCohort(later.recipe, {})).fingerprint, fingerprint);
            QCOMPARE(makeRoster(applyChoices(later, {})).fingerprint, fingerprint);
            QCOMPARE(makeRoster(cohortFromRecord(decodeRecord(encodeRecord(cohortRecord(later))))).fingerprint,
                     fingerprint);
        }
        VERIFY_REFUSED(applyChoices(all, {.selection = {.exclude = {"sim-999"}}}), "no subject");
        VERIFY_REFUSED(open({"--exclude", "sim-999"}), "no subject");
    }

    void anOptionCanHoldForOneMeasure() {
        const Cohort cohort = open({"--for-measure", "task:scale=raw", "--for-measure", "wires:drop-region=9"});
        QVERIFY(cohort.correlations && !cohort.measures[1]->correlations);
        QCOMPARE(convertAll(cohort.measures, &Cohort::regionCount), std::vector({16, 16, 8}));
        QCOMPARE(makeRoster(importCohort(cohort.recipe, {})).fingerprint, makeRoster(cohort).fingerprint);
        VERIFY_REFUSED(open({"--for-measure", "task:label=age"}), "NAME:OPTION=VALUE");
        VERIFY_REFUSED(open({"--for-measure", "dti:scale=raw"}), "none of the measures");
    }

    void copiesInAnyMeasureStayOnOneSide() {
        const MeasureStudy study;
        study.write(MeasureStudy::fileOf("task", 9), study.read(MeasureStudy::fileOf("task", 4)).toStdString());
        const Roster roster = makeRoster(importCohort(study.recipe(), {}));
        QCOMPARE(roster.ids[2], "sim-005");
        QCOMPARE(roster.units[2], roster.units[7]);
        QCOMPARE(distinctCount(roster.units), roster.size() - 1);
    }

    void eachMeasureScoresAsItWouldAloneAndNoiseWeighsLeast() {
        const Cohort cohort = open();
        const Texts methods{"hs-gcn", "linear", "pca-ktena"};
        const StudyResultPtr together = evaluate(cohort, methods);
        const StudyResultPtr task = evaluate(open({"--measure", "task", "--exclude", "sim-001,sim-002"}), methods);
        for (const std::string& method : methods) {
            const MethodSummary& summary = together->find(method)->summary;
            const double all = summary.metrics[Metric::SubjectAuc].mean;
            QCOMPARE(summary.measures.at(1).alone.mean, task->find(method)->summary.metrics[Metric::SubjectAuc].mean);
            QVERIFY(std::abs(summary.measures[1].gain.mean - (all - summary.measures[1].alone.mean)) < 1e-9);
        }
        const MethodSummary& network = together->methods.front().summary;
        QVERIFY(network.measures[2].share < std::min(network.measures[0].share, network.measures[1].share));
        QVERIFY(network.bestMeasure()->gain.mean > 0);
        QCOMPARE(restoreStudy(toRecord(*together))->measuresVerdict, together->measuresVerdict);
        QVERIFY(together->measuresVerdict.starts_with("Together, the 3 measures"));
    }

    void aCombinedPredictionIsInTheScoresUnits() {
        const StudyResultPtr result = evaluate(open({"--target", "memory"}), {"linear", "hs-gcn", "cpm"});
        for (const MethodResult& entry : result->methods) {
            QCOMPARE_LT(entry.summary.metrics[Metric::Mae].mean, 1.1 * result->roster->target.chance(Metric::Mae));
        }
    }

    void couplingIsTheRankCorrelationOfSharedRegions() {
        const Cohort cohort = open({"--for-measure", "task:drop-region=16"});
        const Coupling coupling(cohort);
        QCOMPARE(coupling.wholeBrain().cols(), 1);
        QCOMPARE(coupling.wholeBrainName(0), "Coupling of rest and task");
        const Subject& subject = cohort.subjects[5];
        const auto expected = [&](const std::function<bool(int, int)>& counts) {
            std::array<std::vector<double>, 2> values;
            for (int row = 0; row < 15; ++row) {
                for (int column = 0; column < row; ++column) {
                    if (counts(row, column)) {
                        values[0].push_back(subject.connectivity()(row, column));
                        values[1].push_back(subject.otherScans[0]->connectivity(row, column));
                    }
                }
            }
            return std::atanh(spearman(values[0], values[1]));
        };
        QCOMPARE_LT(std::abs(coupling.wholeBrain()(5, 0) - expected([](int, int) { return true; })), 1e-5);
        QCOMPARE_LT(std::abs(coupling.regional()(5, 3) - expected([](int a, int b) { return a == 3 || b == 3; })),
                    1e-5);
        QVERIFY(std::isnan(coupling.regional()(5, 15)));
        QCOMPARE(Coupling(open({"--measure", "rest,wires"})).regional().cols(), 0);
    }
};

COHORTEX_TEST(SeveralMeasuresTest)

}  // namespace cohortex::test

#include "several_measures_test.moc"
