#include "engine/analysis/findings/least_squares.h"
#include "engine/analysis/findings/people_behind.h"
#include "engine/core/linear_algebra.h"
#include "tests/engine/analysis/findings/made_up_cohort.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

namespace cohortex {

class LinearModelTest : public QObject {
    Q_OBJECT

    const Cohort frame_ = demoCohort({.subjects = 4, .regions = 8});

    /// The root of F from two whole fits, on the rows that have the value.
    static double plainStatistic(const LinearDesign& design, const Eigen::MatrixXd& effects, const Matrix& values) {
        std::vector<int> rows = indicesBelow(design.size());
        std::erase_if(rows, [&](int row) { return std::isnan(values(row, 0)); });
        Eigen::MatrixXd model(design.size(), design.nuisance.cols() + effects.cols());
        model << design.nuisance, effects;
        const Eigen::VectorXd y = values(rows, 0).cast<double>();
        const auto unexplained = [&](const Eigen::MatrixXd& x) {
            return (y - x * solveLeastSquares(x, y)).squaredNorm();
        };
        const double whole = unexplained(model(rows, Eigen::all));
        return std::sqrt((unexplained(design.nuisance(rows, Eigen::all)) - whole) / effects.cols() /
                         (whole / (std::ssize(rows) - model.cols())));
    }

private slots:
    void permutedStatisticsEqualWholeFitsOnThoseWhoHaveTheValue() {
        for (const int groups : {2, 3}) {
            const auto cohort = std::make_shared<const Cohort>(test::confoundedNullCohort(frame_, 70, groups, 1));
            const LinearDesign design = makeLinearDesign(*cohort, {.classical = true});
            const Matrix values = design.rowMeans(BrainMeasures(cohort, {}).values(FindingLevel::Connections));
            QVERIFY(values.hasNaN());
            const std::array orders{indicesBelow(design.size()), Shuffler(design, 1).order(0)};
            const Matrix fast = LinearStatistic(design, values).evaluate(orders);
            for (int order = 0; order < orders.size(); ++order) {
                const Eigen::MatrixXd effects =
                    effectBasis(Projection(design.nuisance), design.effects)(orders.at(order), Eigen::all);
                for (int measure = 0; measure < values.cols(); ++measure) {
                    QVERIFY(std::abs(std::abs(fast(order, measure)) -
                                     plainStatistic(design, effects, values.col(measure))) < 1e-3);
                }
            }
        }
    }

    void twoGroupsGiveTheTextbookValues() {
        // Student's sleep data: t = 1.8608 and p = 0.07919 as two groups, t = 4.0621 and p = 0.002833 as pairs.
        const Matrix sleep = Eigen::Vector<float, 20>{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0,
                                                      1.9, 0.8,  1.1,  0.1,  -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
        Cohort cohort = demoCohort({.subjects = 20, .regions = 4});
        for (int index = 0; index < 20; ++index) {
            cohort.subjects[index].group = index / 10;
        }
        const LinearDesign apart = makeLinearDesign(cohort, {.adjust = Texts(), .classical = true});
        const EffectTest test = testEffects(apart, sleep).front();
        QVERIFY(std::abs(test.t - 1.8608) < 1e-4 && std::abs(test.p - 0.07919) < 1e-5);
        QVERIFY(std::abs(test.effect - 0.8322) < 1e-4 && test.low < 0 && test.low > -0.12 && test.high > 1.7);

        for (int index = 0; index < 10; ++index) {
            cohort.subjects[index + 10].identity = cohort.subjects[index].identity;
        }
        const LinearDesign paired = makeLinearDesign(cohort, {.adjust = Texts(), .classical = true});
        const EffectTest within = testEffects(paired, paired.rowMeans(sleep)).front();
        QVERIFY(paired.personIntercepts);
        QCOMPARE(distinctShuffles(paired), 1024);
        QVERIFY(std::abs(within.t - 4.0621) < 1e-4 && std::abs(within.p - 0.002833) < 1e-6);

        const LinearDesign mixed = makeLinearDesign(cohort, {.adjust = Texts()});
        const EffectTest robust = testEffects(mixed, mixed.rowMeans(sleep)).front();
        QVERIFY(std::abs(robust.t - 4.0621) < 1e-4 && std::abs(robust.p - 0.002833) < 1e-6);
        QVERIFY(std::abs(robust.effect - 0.8322) < 1e-3);
    }

    void copiesOfScansAddNoCertainty() {
        const Cohort once = demoCohort({.subjects = 40, .regions = 8});
        Cohort thrice = once;
        for (int copy = 0; copy < 2; ++copy) {
            thrice.subjects.insert(thrice.subjects.end(), once.subjects.begin(), once.subjects.end());
        }
        const EffectTest first = test::findingsOf(once, {.permutations = 99}).test({});
        const EffectTest second = test::findingsOf(thrice, {.permutations = 99}).test({});
        QCOMPARE(second.freedom, first.freedom);
        QVERIFY(std::abs(second.t - first.t) < 1e-4);
    }

    void shufflesAndHalvesKeepSitesAndFamilies() {
        const LinearDesign design = makeLinearDesign(test::confoundedNullCohort(frame_, 60, 2, 2), {});
        QCOMPARE(design.size(), 60);
        QCOMPARE(design.familyCount(), 48);
        const RowOrder order = Shuffler(design, 1).order(3);
        QVERIFY(order != indicesBelow(60) && std::ranges::is_permutation(order, indicesBelow(60)));
        for (int row = 0; row < design.size(); ++row) {
            QCOMPARE(design.rows[order[row]].site, design.rows[row].site);
        }
        auto [first, second] = disjointHalves(design, Random(1));
        QVERIFY(std::abs(std::ssize(first) - 30) <= 1);
        for (const int row : first) {
            QVERIFY(std::ranges::none_of(
                second, [&](int other) { return design.rows[other].family == design.rows[row].family; }));
        }
        first.insert(first.end(), second.begin(), second.end());
        QVERIFY(std::ranges::is_permutation(first, indicesBelow(60)));
    }

    void whoeverLacksACovariateIsLeftOut() {
        Cohort cohort = demoCohort({.subjects = 40, .regions = 8});
        cohort.subjects[3].observation.covariates.erase(kAge);
        QCOMPARE(makeLinearDesign(cohort, {}).incomplete, 1);
        QCOMPARE(makeLinearDesign(cohort, {.adjust = Texts{"sex"}}).size(), 40);
        QCOMPARE(makeLinearDesign(cohort, {"memory"}).adjusted, Texts({"group", "age", "sex", "site", "motion"}));
        QCOMPARE(makeLinearDesign(cohort, {"age"}).adjusted, Texts({"group", "sex", "site", "motion"}));
    }

    void scanLengthIsAdjustedForWhereItGoesWithTheGroup() {
        Cohort cohort = demoCohort({.subjects = 40, .regions = 8});
        for (int index = 0; Subject & subject : cohort.subjects) {
            const int volumes = 150 + 20 * subject.group + index++ % 7;
            subject.observation.scan = std::make_shared<const Scan>(Scan{subject.connectivity(), volumes});
        }
        QCOMPARE(makeLinearDesign(cohort, {}).adjusted.back(), "volumes");
    }

    void whatCannotBeTestedIsRefused() {
        Cohort cohort = demoCohort({.subjects = 40, .regions = 8});
        VERIFY_REFUSED(makeLinearDesign(cohort, {"memry"}), "Did you mean 'memory'");
        VERIFY_REFUSED(makeLinearDesign(cohort, {"age", Texts{"age"}}), "cannot also be adjusted");
        VERIFY_REFUSED(makeLinearDesign(demoCohort({.subjects = 6, .regions = 8}), {}), "Too few people");
        for (Subject& subject : cohort.subjects) {
            subject.observation.covariates.set(kSite, cohort.groups[subject.group]);
        }
        VERIFY_REFUSED(makeLinearDesign(cohort, {}), "cannot be told apart");
    }

    void adjustedValuesLoseTheCovariatesAndKeepTheEffect() {
        const Cohort cohort = demoCohort({.subjects = 40, .regions = 8});
        const LinearDesign design = makeLinearDesign(cohort, {});
        Matrix values(40, 1);
        for (int index = 0; const Subject& subject : cohort.subjects) {
            values(index, 0) = 2 * subject.group + subject.observation.number(kAge) + 0.01 * std::sin(index * index);
            ++index;
        }
        const PeopleBehind people = peopleBehind(design, values);
        for (int row = 0; row < 40; row += 2) {
            QVERIFY(std::abs(people.adjusted[row + 1] - people.adjusted[0] - 2) < 0.05);
        }
        QCOMPARE(people.sites.size(), 2);
        QVERIFY(people.sites[0].people == 20 && people.sites[0].test.low > 0);

        const PeopleBehind byScore = peopleBehind(makeLinearDesign(cohort, {"memory", Texts{"age"}}), values);
        QVERIFY(std::abs(correlation(byScore.scores, byScore.adjusted) - byScore.overall.effect) < 1e-4);
    }
};

COHORTEX_TEST(LinearModelTest)

}  // namespace cohortex

#include "linear_model_test.moc"
