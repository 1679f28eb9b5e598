#include "engine/analysis/statistics/metrics.h"
#include "engine/core/roc.h"
#include "tests/engine/analysis/made_up_roster.h"
#include "tests/support/test_registry.h"

#include <cmath>
#include <numeric>

namespace cohortex {

class MetricsTest : public QObject {
    Q_OBJECT

    static std::vector<int> firstSubjects(int count) {
        std::vector<int> subjects(count);
        std::iota(subjects.begin(), subjects.end(), 0);
        return subjects;
    }

    static auto within(const Matrix& pairs) {
        return [pairs](const std::vector<int>& rows) -> Matrix { return pairs(rows, rows); };
    }

    /// Whole numbers, so that there are many ties.
    static Scores tiedScores(const Roster& roster) {
        Random random(3);
        const auto draw = [&] { return static_cast<float>(random.below(5)); };
        const Matrix half = Matrix::NullaryExpr(roster.size(), roster.size(), draw);
        return {Matrix::NullaryExpr(roster.size(), roster.target.groupCount(), draw), roster.target.groups,
                within((half + half.transpose()).array() - 3)};
    }

    static double plainPairAuc(const Roster& roster, const Matrix& pairs, int without = -1) {
        std::vector<float> same;
        std::vector<float> different;
        for (int first = 0; first < roster.size(); ++first) {
            for (int second = 0; second < first; ++second) {
                if (first != without && second != without && roster.units[first] != roster.units[second]) {
                    (roster.target.groups[first] == roster.target.groups[second] ? same : different)
                        .push_back(pairs(first, second));
                }
            }
        }
        return areaUnderRoc(same, different);
    }

    static double plainSubjectAuc(const Roster& roster, const Matrix& scores, int group, int without = -1) {
        std::vector<float> members;
        std::vector<float> others;
        for (int subject = 0; subject < roster.size(); ++subject) {
            if (subject != without) {
                (roster.target.groups[subject] == group ? members : others).push_back(scores(subject, group));
            }
        }
        return areaUnderRoc(members, others);
    }

private slots:
    void aucsAndTheirShiftsMatchLeavingEachSubjectOut() {
        const Roster roster = test::madeUpRoster({25, 35});
        const Scores scores = tiedScores(roster);
        const Outcome outcome = measureOutcome(roster, firstSubjects(60), scores, false);
        const Measurement auc = measureSubjectAuc(roster, firstSubjects(60), scores.groups);
        const double pairAuc = outcome.metrics[Metric::PairAuc];
        QCOMPARE(pairAuc, plainPairAuc(roster, scores.pairs()));
        QCOMPARE(auc.value, plainSubjectAuc(roster, scores.groups, 0));
        for (int subject = 0; subject < roster.size(); ++subject) {
            QCOMPARE(auc.value + auc.shifts[subject], plainSubjectAuc(roster, scores.groups, 0, subject));
            const double exact = plainPairAuc(roster, scores.pairs(), subject);
            QVERIFY(std::abs(pairAuc + outcome.pairAucShifts[subject] - exact) < 2e-4);
        }
        const double area = (std::reduce(auc.roc.begin(), auc.roc.end()) - (auc.roc.front() + 1) / 2) / kRocSteps;
        QVERIFY(std::abs(area - auc.value) < 0.005);
    }

    void twoScansOfOnePersonAreNoPair() {
        Roster roster = test::madeUpRoster({4, 4});
        roster.units[1] = 0;
        Matrix pairs = Matrix::Zero(8, 8);
        pairs(0, 1) = pairs(1, 0) = 9;
        const Scores scores{Matrix::Zero(8, 2), roster.target.groups, within(pairs)};
        const Outcome outcome = measureOutcome(roster, firstSubjects(8), scores, false);
        QCOMPARE(outcome.metrics[Metric::PairAuc], 0.5);
        QCOMPARE(std::reduce(outcome.pairHistogram.same.begin(), outcome.pairHistogram.same.end()), 11.0);
    }

    void threeGroupsGiveMeansOverGroups() {
        Roster roster = test::madeUpRoster({4, 2, 2});
        roster.target.positiveGroup = 1;
        const Matrix scores = tiedScores(roster).groups;
        const auto measured = measureSubjects(roster, firstSubjects(8), scores, {0, 0, 0, 1, 1, 2, 2, 2});
        QCOMPARE(3 * measured[Metric::SubjectAuc].value, plainSubjectAuc(roster, scores, 0) +
                                                             plainSubjectAuc(roster, scores, 1) +
                                                             plainSubjectAuc(roster, scores, 2));
        QCOMPARE(measured[Metric::Accuracy].value, 6.0 / 8);
        QCOMPARE(measured[Metric::BalancedAccuracy].value, (0.75 + 0.5 + 1) / 3);
        QCOMPARE(measured[Metric::Sensitivity].value, 0.5);
        QCOMPARE(measured[Metric::Specificity].value, 5.0 / 6);
    }

    void thePairsOfManyPeopleAreSampled() {
        const Roster roster = test::madeUpRoster({1000, 1000});
        Scores scores = tiedScores(roster);
        Matrix pairs = scores.pairs();
        pairs.topLeftCorner(1000, 1000).array() += 2;
        scores.among = within(pairs);
        const Outcome outcome = measureOutcome(roster, firstSubjects(2000), scores, false);
        QCOMPARE_LT(std::reduce(outcome.pairHistogram.same.begin(), outcome.pairHistogram.same.end()), 250000.0);
        QCOMPARE_LT(std::abs(outcome.metrics[Metric::PairAuc] - plainPairAuc(roster, pairs)), 0.003);
    }

    void oneGroupHasNoAuc() {
        const Roster roster = test::madeUpRoster({5, 5});
        QVERIFY(std::isnan(measureSubjectAuc(roster, firstSubjects(5), Matrix::Ones(5, 2)).value));
    }

    void aLargeTestSetKeepsABoundedViewThatPartsItsGroups() {
        const Roster roster = test::madeUpRoster({300, 300});
        Scores scores = tiedScores(roster);
        Matrix pairs = scores.pairs();
        pairs.topLeftCorner(300, 300).array() += 10;
        scores.among = within(pairs);
        const SimilarityView view = measureOutcome(roster, firstSubjects(600), scores, true).view;
        QCOMPARE(view.similarity.rows(), SimilarityView::kMaxSubjects);
        QVERIFY(view.similarity == pairs(view.subjects, view.subjects));
        QCOMPARE(roster.target.groups[view.subjects[199]], 0);
        QCOMPARE(roster.target.groups[view.subjects[200]], 1);
    }
};

COHORTEX_TEST(MetricsTest)

}  // namespace cohortex

#include "metrics_test.moc"
