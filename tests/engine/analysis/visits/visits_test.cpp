#include "engine/analysis/findings/people_behind.h"
#include "engine/analysis/visits/participant_flow.h"
#include "engine/analysis/visits/retest.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/visits.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/engine/analysis/visits/made_up_trials.h"
#include "tests/support/failure.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

namespace cohortex {

class VisitsTest : public QObject {
    Q_OBJECT

    const Cohort trial_ = demoCohort({.subjects = 48, .regions = 12, .trial = true});

    static Cohort chosen(const Cohort& cohort, const Texts& words) {
        const Recipe recipe = test::recipeOf(words);
        return applyChoices(cohort, {recipe.target, recipe.selection});
    }

    static std::string cell(const Cohort& cohort, int row, const std::string& column) {
        return cohort.subjects[row].attributes[requireColumn(cohort.columns, column)];
    }

    /// Six people, whose first connection rises by 0.1 in Fisher z for each unit of `times`.
    static Cohort followUp(const Texts& visits, const std::vector<double>& times, const std::string& column = "",
                           const Texts& cells = {}) {
        Cohort cohort = demoCohort({.subjects = 1, .regions = 4});
        cohort.subjects.clear();
        cohort.columns = {"group", "visit", "score", column};
        for (int person = 0; person < 6; ++person) {
            for (std::size_t visit = 0; visit < visits.size(); ++visit) {
                Matrix connectivity = Matrix::Identity(4, 4);
                connectivity(0, 1) = connectivity(1, 0) =
                    static_cast<float>(std::tanh(0.02 * person + 0.1 * times[visit]));
                const std::string name = fmt::format("p{}", person);
                cohort.subjects.push_back(
                    {.id = name + visits[visit],
                     .identity = {.person = {name}, .visit = {visits[visit]}},
                     .unit = name,
                     .observation = {std::make_shared<const Scan>(Scan{connectivity})},
                     .attributes = {person % 2 == 0 ? "patient" : "control", visits[visit],
                                    fmt::to_string(30.5 + 3 * person - (2 + person) * times[visit]),
                                    cells.empty() ? "" : cells[visit]}});
            }
        }
        return cohort;
    }

private slots:
    void visitsAreNeverPooledUnasked() {
        VERIFY_REFUSED(requireVisitChoice(trial_), "--change pre,post");
        VERIFY_REFUSED(requireVisitChoice(chosen(trial_, {"--target", "symptoms"})), "--visit all");
        for (const Texts& words : {Texts{"--visit", "all"}, Texts{"--visit", "pre"}, Texts{"--label", "visit"}}) {
            QVERIFY(!lacksVisitChoice(chosen(trial_, words)));
        }
        VERIFY_REFUSED(chosen(trial_, {"--change", "pre,later"}), "none of the visits: pre, post");
        VERIFY_REFUSED(chosen(trial_, {"--change", "pre,pre"}), "two different visits");
        VERIFY_REFUSED(chosen(trial_, {"--change", "pre,post", "--visit", "pre"}), "one of the two");
        VERIFY_REFUSED(chosen(chosen(trial_, {"--visit", "pre"}), {"--visit", "post"}), "holds only the scans at pre");
    }

    void visitsKeepTheirOrderWhoeverMissesOne() {
        const auto scans = [](const Texts& pairs) {
            return convertAll(pairs, [](const std::string& pair) {
                return Identity{.person = {pair.substr(0, 1)}, .visit = {pair.substr(1)}};
            });
        };
        QCOMPARE(convertAll(visitOrder(scans({"apost", "bpre", "blate", "cpre", "cpost", "dpost", "dlate"})),
                            &VisitId::name),
                 Texts({"pre", "post", "late"}));
        const Findings byVisit = test::findingsOf(chosen(followUp({"pre", "post"}, {0, 1}), {"--visit", "all"}),
                                                  {.effect = "visit", .permutations = 19});
        QCOMPARE(byVisit.design.effect.classes, Texts({"pre", "post"}));
        const Cohort labelled = chosen(followUp({"T1", "T2"}, {0, 1}), {"--label", "visit"});
        QCOMPARE(labelled.groups[labelled.positiveGroup], "T2");
    }

    void aChangeIsTheLaterLessTheEarlierInFisherZ() {
        const Cohort change = chosen(trial_, {"--change", "pre,post"});
        const int pre = static_cast<int>(
            std::ranges::find(trial_.subjects, change.subjects[0].id + "_pre", &Subject::id) - trial_.subjects.begin());
        QVERIFY(std::abs(change.subjects[0].connectivity()(2, 5) -
                         std::atanh(trial_.subjects[pre + 1].connectivity()(2, 5)) +
                         std::atanh(trial_.subjects[pre].connectivity()(2, 5))) < 1e-5);
        QCOMPARE(std::stod(cell(change, 0, "symptoms@change")),
                 std::stod(cell(trial_, pre + 1, "symptoms")) - std::stod(cell(trial_, pre, "symptoms")));
        QCOMPARE(chosen(trial_, {"--change", "pre,post", "--target", "symptoms"}).labelColumn, "symptoms@change");
        const Findings found = test::findingsOf(change, {.effect = "symptoms", .permutations = 19});
        QCOMPARE(found.design.effect.name(), "symptoms@change");
        QCOMPARE(found.design.adjusted, Texts({"group", "age", "sex", "motion", "motion@change"}));
    }

    void missedVisitsAreCountedByArm() {
        Cohort cohort = followUp({"pre", "post"}, {0, 1});
        std::erase_if(cohort.subjects, [](const Subject& one) { return one.id == "p0post" || one.id == "p2pre"; });
        const Cohort change = chosen(cohort, {"--change", "pre,post"});
        QCOMPARE(change.size(), 4);
        QCOMPARE(missedVisitsSentence(change), "Left out for a missed visit: 0 of 3 in control and 2 of 3 in patient.");
        QCOMPARE(shownRows(participantFlow(change)).back(), Texts({"Analysed", "3", "1", "4"}));
    }

    void aFilterConcernsTheFirstVisitButMotionEveryScan() {
        const Cohort all = chosen(trial_, {"--change", "pre,post"});
        QCOMPARE(chosen(trial_, {"--change", "pre,post", "--where", "symptoms=10:"}).size(), all.size());
        const Cohort still = chosen(trial_, {"--change", "pre,post", "--where", "motion=:0.15"});
        QVERIFY(still.size() < all.size());
        for (int row = 0; row < still.size(); ++row) {
            QVERIFY(std::stod(cell(still, row, "motion@pre")) <= 0.15 &&
                    std::stod(cell(still, row, "motion@post")) <= 0.15);
        }
        const auto ids = [](const Cohort& cohort) { return convertAll(cohort.subjects, &Subject::id); };
        QCOMPARE(ids(importCohort(still.recipe, {})), ids(still));
    }

    void aSlopeIsOverRealTime() {
        const auto slope = [](const Cohort& cohort) {
            const Cohort sloped = chosen(cohort, {"--change", "slope"});
            return fmt::format("{:.3f} per {}", sloped.subjects[3].connectivity()(0, 1), sloped.visitSummary->timeUnit);
        };
        QCOMPARE(slope(followUp({"a", "b", "c"}, {0, 1, 4}, "date", {"2020-01-01", "2021-01-01", "2024-01-01"})),
                 "0.100 per year");
        QCOMPARE(slope(followUp({"a", "b", "c"}, {0, 1, 4}, "age", {"40", "41", "44"})), "0.100 per unit of 'age'");
        QCOMPARE(slope(followUp({"baseline", "week1", "week4"}, {0, 1, 4})), "0.100 per week");
        QCOMPARE(slope(followUp({"a", "b", "c"}, {0, 1, 4})), "0.200 per visit");
        QCOMPARE(cell(chosen(followUp({"m0", "m1", "m4"}, {0, 1, 4}), {"--change", "slope"}), 3, "score@change"), "-5");
    }

    void aPredictionSeesNoScanFromAfterItsOutcome() {
        const Cohort cohort = followUp({"w0", "w1", "w4"}, {0, 1, 4});
        const Cohort first = chosen(cohort, {"--visit", "w0", "--target", "score@w4"});
        QCOMPARE(first.size(), 6);
        QCOMPARE(first.subjects[1].observation.scan, cohort.subjects[3].observation.scan);
        QCOMPARE(cell(first, 1, first.labelColumn), "21.5");
        QCOMPARE(
            chosen(cohort, {"--change", "slope", "--target", "score@w1"}).subjects[0].observation.scan->visits.size(),
            2);
        const auto warns = [](const Cohort& some) {
            return std::ranges::any_of(some.notes, [](const Note& note) { return note.text.ends_with("no forecast"); });
        };
        QVERIFY(!warns(first) && warns(chosen(cohort, {"--visit", "w4", "--target", "score@w1"})));
    }

    void theMeanChangeIsTheOneSampleT() {
        const Cohort change = chosen(trial_, {"--change", "pre,post", "--where", "arm=drug"});
        for (const bool classical : {false, true}) {
            const Findings found =
                test::findingsOf(change, {.adjust = Texts(), .permutations = 19, .classical = classical});
            const Estimate own = meanAndDeviation(listOf(found.measures.values(FindingId{.index = 7}).col(0)));
            QVERIFY(std::abs(found.test({.index = 7}).t - own.mean / own.deviation * std::sqrt(change.size())) < 1e-3);
            QVERIFY(std::abs(found.test({.index = 7}).effect - own.mean / own.deviation) < 1e-3);
            QCOMPARE(found.test({.index = 7}).freedom, change.size() - 1);
        }
    }

    void ageDoesNotCancelTime() {
        Cohort cohort =
            test::madeUpTrial(demoCohort({.subjects = 60, .regions = 12}), test::TrialTruth::BothArmsChange, 1, 12);
        cohort.columns.emplace_back("age");
        for (int scan = 0; Subject & subject : cohort.subjects) {
            subject.attributes.push_back(fmt::to_string(30 + scan / 2 + scan % 2));
            ++scan;
        }
        for (const bool classical : {false, true}) {
            for (const auto& [words, effect] :
                 {std::pair(Texts{"--change", "pre,post"}, "change"), std::pair(Texts{"--label", "visit"}, "")}) {
                const Findings found = test::findingsOf(chosen(cohort, words),
                                                        {.effect = effect, .permutations = 99, .classical = classical});
                QVERIFY(contains(found.design.adjusted, "age"));
                QVERIFY(found.test({.index = 0}).t > 5);
            }
        }
    }

    void aScoreThatFallsWithTimeIsNoFindingInPooledVisits() {
        const Cohort cohort =
            test::madeUpTrial(demoCohort({.subjects = 60, .regions = 12}), test::TrialTruth::ShamScore, 1, 12);
        const Findings found =
            test::findingsOf(chosen(cohort, {"--visit", "all"}), {.effect = "score", .permutations = 99});
        QVERIFY(contains(found.design.adjusted, "visit"));
        QVERIFY(std::abs(found.test({.index = 0}).t) < 3);
    }

    void graphMeasuresChangeAsEachVisitHasThem() {
        const Cohort change = chosen(trial_, {"--change", "pre,post"});
        const Matrix first = measureGraphs(chosen(trial_, {"--visit", "pre"}), {}).values;
        const Matrix second = measureGraphs(chosen(trial_, {"--visit", "post"}), {}).values;
        QCOMPARE(change.subjects[0].id, "sim-001");
        QCOMPARE(measureGraphs(change, {}).values(0, 0), second(0, 0) - first(0, 0));
    }

    void trialsFromRealScansKeepTheirLevelAndPower() {
        SKIP_WITHOUT_REAL_DATA();
        const std::filesystem::path folder = test::realData("abide_ho");
        Cohort pool = importCohort(
            test::recipeOf({utf8(folder / "timeseries"), "--table", utf8(folder / "Phenotypic_V1_0b_preprocessed1.csv"),
                            "--id", "FILE_ID", "--label", "DX_GROUP", "--where", "SITE_ID=NYU"}),
            {});
        std::erase_if(pool.subjects, [](const Subject& one) { return one.observation.scan->halves.empty(); });
        using enum test::TrialTruth;
        for (const test::TrialTruth truth : {GapAtBaseline, BothArmsChange, ShamScore}) {
            QVERIFY(test::tallyTrials(pool, truth, 20).withFinding <= 4);
        }
        const int found = test::tallyTrials(pool, DrugWorks, 10).planted;
        QVERIFY(found >= 10 && found >= 0.85 * test::tallyTrials(pool, DrugWorks, 10, true).planted);
        QVERIFY(test::tallyTrials(pool, DrugWorks, 10, false, true).planted >= found);
        QVERIFY(test::flaggedShares(pool, 10, 30).front() < 0.1);
    }

    void tumoursGiveTheReferenceValues() {
        SKIP_WITHOUT_REAL_DATA();
        const auto change = std::make_shared<const Cohort>(importCohort(
            test::recipeOf({utf8(test::realData("tumour_visits")), "--pattern", "{group+person}{person}T{visit}/FC.mat",
                            "--variable", "FC_cc_DK68", "--change", "T1,T2"}),
            {}));
        const auto check = [](const Cohort& cohort, const RegionPair& regions, double t, double freedom) {
            const Findings found = test::findingsOf(cohort, {.permutations = 19, .classical = true});
            const int strongest = found.ranked(FindingLevel::Connections).front();
            QCOMPARE(std::ranges::min(found.measures.connections()[strongest]), regions[0] - 1);
            QCOMPARE(std::ranges::max(found.measures.connections()[strongest]), regions[1] - 1);
            QVERIFY(std::abs(found.test({.index = strongest}).t - t) < 1e-4);
            QCOMPARE(found.test({.index = strongest}).freedom, freedom);
        };
        check(*change, {24, 42}, -4.4817, 25);
        check(chosen(*change, {"--where", "group=PAT"}), {32, 40}, 4.7829, 16);
        const Retest retest(change, VisitCommunities(*change, {}, {}), {});
        QVERIFY(std::abs(medianOfKnown(retest.connections) - 0.46) < 0.03);
        QVERIFY(retest.identified > 0.6 && retest.ownCommunities > retest.othersCommunities);
    }
};

COHORTEX_TEST(VisitsTest)

}  // namespace cohortex

#include "visits_test.moc"
