#include "engine/analysis/statistics/jackknife.h"
#include "engine/analysis/study/study.h"
#include "engine/cohort/demo.h"
#include "engine/core/linear_algebra.h"
#include "tests/engine/analysis/made_up_roster.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex {

/// Seeded simulations, in which the truth is known.
class CalibrationTest : public QObject {
    Q_OBJECT

    static constexpr int kFeatures = 30;
    static constexpr int kStudies = 300;

    /// Normal features, with the groups' means `distance` apart.
    static Matrix drawPeople(const Roster& roster, double distance, Random& random) {
        Matrix people(roster.size(), kFeatures);
        float* value = people.data();
        for (const int group : roster.target.groups) {
            const double mean = (0.5 - group) * distance / std::sqrt(kFeatures);
            value = std::generate_n(value, kFeatures, [&] { return mean + random.normal(); });
        }
        return people;
    }

    /// The difference between the training groups' means.
    static Matrix fitDirection(const Roster& roster, const Matrix& people, const Split& split) {
        std::array<float, 2> counts{};
        for (const int subject : split.train) {
            ++counts[roster.target.groups[subject]];
        }
        std::vector<float> weights(roster.size());
        for (const int subject : split.train) {
            weights[subject] = roster.target.groups[subject] == 0 ? 1 / counts[0] : -1 / counts[1];
        }
        return product(Eigen::Map<Matrix>(weights.data(), 1, roster.size()), people);
    }

    static Outcome testDirection(const Roster& roster, const Matrix& people, const std::vector<int>& subjects,
                                 const Matrix& direction) {
        const Matrix along = rowProducts(people, direction)(subjects, Eigen::all);
        return measureOutcome(roster, subjects,
                              {along, std::vector<int>(subjects.size()),
                               [&](const std::vector<int>& rows) { return rowProducts(along(rows, Eigen::all)); }},
                              false);
    }

    struct Simulated {
        Jackknife subjectAuc;
        Jackknife pairAuc;
        double trueSubjectAuc = 0;  ///< Of the fitted models, on the whole population.
        double truePairAuc = 0;
    };

    static Simulated simulate(const Roster& roster, const StudyPlan& plan, double distance, Random& random) {
        const Matrix people = drawPeople(roster, distance, random);
        Simulated study{{roster, plan}, {roster, plan}};
        const auto splits = makeSplits(roster, plan);
        for (const Split& split : splits) {
            const Matrix direction = fitDirection(roster, people, split);
            const Outcome outcome = testDirection(roster, people, split.test, direction);
            study.subjectAuc.add(split.test, measureSubjectAuc(roster, split.test, outcome.groupScores));
            study.pairAuc.add(split.test, pairAucOf(outcome));
            const double gap = distance * direction.sum() / direction.norm() / std::sqrt(kFeatures);
            study.trueSubjectAuc += std::erfc(-gap / 2) / 2 / splits.size();
            study.truePairAuc += populationPairAuc(std::abs(gap)) / splits.size();
        }
        return study;
    }

    /// For scores that are normal, `gap` apart and multiplied in pairs; from large samples at a few gaps.
    static double populationPairAuc(double gap) {
        constexpr double kStep = 0.1;
        static const std::vector<double> table = [] {
            std::vector<double> aucs(25);
            for (std::size_t index = 0; index < aucs.size(); ++index) {
                constexpr int kDraws = 100000;
                Random random(1);
                const auto draw = [&] { return random.normal() + kStep * index / 2; };
                for (int count = 0; count < kDraws; ++count) {
                    aucs[index] += draw() * draw() + draw() * draw() > 0 ? 1.0 / kDraws : 0;
                }
            }
            return aucs;
        }();
        const auto index = static_cast<std::size_t>(gap / kStep);
        return std::lerp(table.at(index), table.at(index + 1), gap / kStep - index);
    }

    static double covers(const Estimate& estimate, double truth) {
        return estimate.low <= truth && truth <= estimate.high ? 1.0 / kStudies : 0;
    }

private slots:
    void intervalsCover_data() {
        QTest::addColumn<int>("scheme");
        QTest::addColumn<int>("repeats");
        QTest::addColumn<double>("distance");
        for (const double distance : {0.0, 1.5}) {
            for (const int repeats : {1, 5, 20}) {
                QTest::addRow("%d hold-outs, distance %g", repeats, distance) << 0 << repeats << distance;
            }
            QTest::addRow("5 folds, distance %g", distance) << 1 << 1 << distance;
            QTest::addRow("4 sites, distance %g", distance) << 2 << 1 << distance;
        }
    }

    void intervalsCover() {
        QFETCH(int, scheme);
        QFETCH(int, repeats);
        QFETCH(double, distance);
        const Roster roster = test::madeUpRoster({36, 44}, 4);
        Random random(7);
        double subjects = 0;
        double pairs = 0;
        double differences = 0;
        double aboveChance = 0;
        for (int index = 0; index < kStudies; ++index) {
            const StudyPlan plan{.split = static_cast<SplitScheme>(scheme), .repeats = repeats, .seed = random.next()};
            const Simulated first = simulate(roster, plan, distance, random);
            const Simulated second = simulate(roster, plan, distance, random);
            subjects += covers(first.subjectAuc.estimate(), first.trueSubjectAuc);
            pairs += covers(first.pairAuc.estimate(), first.truePairAuc);
            differences += covers(first.subjectAuc.differenceFrom(second.subjectAuc),
                                  first.trueSubjectAuc - second.trueSubjectAuc);
            aboveChance += first.subjectAuc.estimate().low > 0.5 ? 1.0 / kStudies : 0;
        }
        qInfo("covered: subject AUC %.3f, pair AUC %.3f, difference %.3f; above chance %.3f", subjects, pairs,
              differences, aboveChance);
        // Three standard errors of this simulation below 95%.
        QVERIFY(std::min({subjects, pairs, differences}) > 0.912);
        QVERIFY(distance > 0 ? aboveChance > 0.35 : aboveChance < 0.05);
    }

    /// The scanner shows in the data and predicts the group, yet within a site the labels mean nothing.
    void nullPValuesAreUniformThoughTheSiteIsConfounded() {
        constexpr int kCohorts = 200;
        const StudyPlan plan{.methods = {"linear"},
                             .overrides = {{"connectivity", "correlation"}, {"regularisation", "1"}},
                             .repeats = 2,
                             .permutations = 9,
                             .rivals = false};
        Cohort cohort = demoCohort({.subjects = 40, .regions = 8});
        Random random(5);
        std::vector<double> shares(10);
        double meanAuc = 0;
        for (int index = 0; index < kCohorts; ++index) {
            for (int row = 0; row < cohort.size(); ++row) {
                Matrix noise = Matrix::NullaryExpr(8, 8, [&] { return 0.05 * random.normal() + 0.05 * (row % 2); });
                noise += noise.transpose().eval();
                noise.diagonal().setOnes();
                cohort.subjects[row].observation = {std::make_shared<Scan>(Scan{noise}),
                                                    {{kSite, std::to_string(row % 2)}}};
                cohort.subjects[row].group = row < 30 ? row % 2 : 1 - row % 2;
            }
            MemoryStore store;
            const MethodSummary summary = runStudy(cohort, plan, store, {})->methods.front().summary;
            shares.at(std::lround(10 * summary.metrics[Metric::SubjectAuc].permutationP) - 1) += 1.0 / kCohorts;
            meanAuc += summary.metrics[Metric::SubjectAuc].mean / kCohorts;
        }
        double distance = 0;
        double below = 0;
        for (int tenth = 0; tenth < 10; ++tenth) {
            below += shares[tenth];
            distance = std::max(distance, std::abs(below - (tenth + 1) / 10.0));
        }
        qInfo("mean AUC %.3f; p = 0.1 in %.3f; largest distance from uniform %.3f", meanAuc, shares.front(), distance);
        QVERIFY(meanAuc > 0.58);
        QVERIFY(distance < 1.36 / std::sqrt(kCohorts));  // Kolmogorov and Smirnov's test at 5%.
    }
};

COHORTEX_TEST(CalibrationTest)

}  // namespace cohortex

#include "calibration_test.moc"
