#include "engine/cohort/choices.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/score_groups.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

namespace cohortex::test {
namespace {

/// "small" parts the first four subjects from the rest. "large" has a thousand times its spread, and no gap.
Cohort scoredCohort() {
    Cohort cohort = demoCohort({.subjects = 9, .regions = 6});
    cohort.columns = {"small", "large", "word", "flat"};
    const std::array small{"0.9", "1.0", "1.1", "1.0", "0.1", "0.0", "0.2", "0.1", ""};
    const std::array large{"100", "400", "600", "900", "100", "400", "600", "900", "500"};
    for (int row = 0; row < cohort.size(); ++row) {
        cohort.subjects[row].attributes = {small[row], large[row], row == 2 ? "high" : "1", "7"};
    }
    return cohort;
}

}  // namespace

class ScoreGroupsTest : public QObject {
    Q_OBJECT

private slots:
    void standardisesSoThatUnitsDoNotDecide() {
        const ScoreClusters clusters = clusterScores(scoredCohort(), {{"small,large"}});
        QCOMPARE(clusters.labels, (std::vector{1, 1, 1, 1, 0, 0, 0, 0, -1}));
        QVERIFY(clusters.centres.isApprox(Matrix{{0.1F, 500}, {1, 500}}, 1e-5));
    }

    void leavesOutWhoeverLacksAScore() {
        const Cohort cohort = scoredCohort();
        const Cohort grouped = applyChoices(cohort, {{.positive = "Cluster 2", .scores = {{"small"}}}});
        QCOMPARE(grouped.groupSizes(), (std::vector{4, 4}));
        QCOMPARE(grouped.subjects[0].group, grouped.positiveGroup);
        QCOMPARE(grouped.excluded.at(0).name, "sim-009");
    }

    void placesTheCentresOnTheSelectedSubjectsAlone() {
        const ScoreClusters clusters = clusterScores(scoredCohort(), {{"large"}}, {.where = {{"large", ":400"}}});
        QVERIFY(clusters.centres.isApprox(Matrix{{100}, {400}}, 1e-5));
    }

    void offersOnlyNumbersThatVary() { QCOMPARE(numericColumns(scoredCohort()), (std::vector{0, 1})); }

    void namesWhatIsWrong() {
        const Cohort cohort = scoredCohort();
        VERIFY_REFUSED(clusterScores(cohort, {{"word"}}), "'high' for sim-003");
        VERIFY_REFUSED(clusterScores(cohort, {{"flat"}}), "the same for all");
        VERIFY_REFUSED(clusterScores(cohort, {{"smal"}}), "Did you mean 'small'");
        VERIFY_REFUSED(clusterScores(cohort, {{"small"}, 9}), "too few for 9 groups");
        VERIFY_REFUSED(clusterScores(cohort, {{"small"}, 1}), "from 2 to 10");
    }
};

COHORTEX_TEST(ScoreGroupsTest)

}  // namespace cohortex::test

#include "score_groups_test.moc"
