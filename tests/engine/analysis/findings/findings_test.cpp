#include "engine/core/parallel.h"
#include "tests/engine/analysis/findings/made_up_cohort.h"
#include "tests/support/test_registry.h"

#include <fmt/ranges.h>
#include <set>

namespace cohortex {

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFamilyWiseTestRejectsOneNullCohortInTwenty_data() {
        QTest::addColumn<int>("groups");
        QTest::addColumn<QString>("effect");
        QTest::addColumn<bool>("classical");
        QTest::newRow("two groups") << 2 << "" << false;
        QTest::newRow("three groups") << 3 << "" << false;
        QTest::newRow("a score") << 2 << "score" << false;
        QTest::newRow("classical") << 2 << "" << true;
    }

    void everyFamilyWiseTestRejectsOneNullCohortInTwenty() {
        QFETCH(int, groups);
        QFETCH(QString, effect);
        QFETCH(bool, classical);
        const bool graphs = groups == 2 && effect.isEmpty() && !classical;
        // Of 300, 15 are expected, and chance keeps them between 5 and 28 in 999 of 1,000 trials.
        for (const auto& [name, count] :
             test::nullRejections(300, 60, groups, {.effect = effect.toStdString(), .classical = classical}, graphs)) {
            QVERIFY2(count >= 5 && count <= 28, fmt::format("{}: {}", name, count).c_str());
        }
    }

    void theDemosPlantedRegionsAreFound() {
        const Findings found = test::findingsOf(demoCohort(), {.permutations = 500});
        const std::vector<int> planted = demoPlantedRegions();
        std::set<int> touched;
        int elsewhere = 0;
        for (int index = 0; const RegionPair& pair : found.measures.connections()) {
            if (found.survives({FindingLevel::Connections, index++}, Correction::FamilyWise)) {
                touched.insert(pair.begin(), pair.end());
                elsewhere += std::ranges::find_first_of(pair, planted) == pair.end() ? 1 : 0;
            }
        }
        QVERIFY(std::ranges::all_of(planted, [&](int region) { return touched.contains(region); }));
        QVERIFY(elsewhere <= 1);
        QVERIFY(found.components.front().extentP < 0.01);
        QVERIFY(found.families.at(FindingLevel::Connections).replication.correlation > 0.3);
    }

    void aReadyThresholdNeedsNoPermutations() {
        const Cohort cohort = demoCohort({.subjects = 40, .regions = 30});
        Findings slid = test::findingsOf(cohort, {.permutations = 200});
        slid.setThreshold(2.4);
        // A threshold off the steps is permuted by other code.
        const Findings asked = test::findingsOf(cohort, {.threshold = 2.400001, .permutations = 200});
        QVERIFY(slid.components.size() > 1);
        QCOMPARE(slid.componentOf, asked.componentOf);
        QCOMPARE(convertAll(slid.components, &NetworkComponent::extentP),
                 convertAll(asked.components, &NetworkComponent::extentP));
        QCOMPARE(slid.components.front().intensityP, asked.components.front().intensityP);
    }

    void thresholdFreeScoresSumOverEveryThreshold() {
        const std::vector<RegionPair> pairs = regionPairs(12);
        Random random(1);
        const std::vector<float> t = convertAll(pairs, [&](const RegionPair&) -> float { return 2 * random.normal(); });
        Enhancer enhancer(pairs, 12);
        std::vector<double> expected(pairs.size());
        for (int step = 1; step < 100; ++step) {
            for (const NetworkComponent& component : enhancer.components(t, step / 10.0)) {
                for (const int connection : component.connections) {
                    QCOMPARE(t[connection] > 0, component.positive);
                    expected[connection] += std::sqrt(component.connections.size()) * std::pow(step / 10.0, 3) / 10;
                }
            }
        }
        const std::vector<double> scores = enhancer.scores(t);
        QVERIFY(std::ranges::equal(scores, expected, [](double a, double b) { return std::abs(a - b) < 1e-9; }));
        QCOMPARE(enhancer.largestScore(t, 0, {}), std::ranges::max(expected));
    }

    void graphMeasuresOfASmallGraphFollowTheirDefinitions() {
        // Of 21 connections the densest graph keeps 6: a triangle 0 1 2, and a path 2 3 4 5. Region 7 is missing.
        Matrix connectivity = Matrix::Constant(8, 8, 0.1F);
        for (const auto& [first, second] : std::vector<RegionPair>{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {4, 5}}) {
            connectivity(first, second) = connectivity(second, first) = 0.5F;
        }
        connectivity.row(7).setConstant(kUnknown);
        connectivity.col(7).setConstant(kUnknown);
        connectivity.diagonal().setOnes();
        Cohort cohort = demoCohort({.subjects = 1, .regions = 8});
        cohort.subjects[0].observation.scan = std::make_shared<const Scan>(Scan{connectivity});
        const GraphValues graphs = measureGraphs(cohort, {});
        const auto at = [&](GraphMeasure measure, int region) { return graphs.at(0, {measure, region, 4}); };
        QCOMPARE(at(GraphMeasure::Strength, 2), 1.5F);
        QCOMPARE(at(GraphMeasure::Clustering, 2), 1 / 3.0F);
        QCOMPARE(at(GraphMeasure::Efficiency, 2), (3 + 1 / 2.0F + 1 / 3.0F) / 6);
        QCOMPARE(at(GraphMeasure::PathLength, 2), 8 / 5.0F);
        QCOMPARE(at(GraphMeasure::PathLength, kWholeBrain), 31 / 15.0F);
        QCOMPARE(at(GraphMeasure::Betweenness, 2), 6 / 15.0F);
        QCOMPARE(at(GraphMeasure::Participation, 2), 4 / 9.0F);
        QCOMPARE(at(GraphMeasure::Modularity, kWholeBrain), 5 / 6.0F - (49 + 25) / 144.0F);
        QVERIFY(std::isnan(at(GraphMeasure::PathLength, 6)) && std::isnan(at(GraphMeasure::Strength, 7)));
    }

    void threadsChangeNothing() {
        const Cohort cohort = test::confoundedNullCohort(demoCohort({.subjects = 4, .regions = 20}), 60, 2, 1);
        const auto numbers = [&](int threads) {
            setThreadCount(threads);
            const Findings found = test::findingsOf(cohort, {.permutations = 600}, true);
            std::string text = fmt::format("{}", fmt::join(found.network.thresholdFreeP, " "));
            for (const auto& [level, family] : found.families) {
                for (const EffectTest& test : family.tests) {
                    text += fmt::format("{} {} {} ", test.t, test.familyP, family.replication.correlation);
                }
            }
            return text;
        };
        const std::string alone = numbers(1);
        QVERIFY(alone == numbers(0));
    }
};

COHORTEX_TEST(FindingsTest)

}  // namespace cohortex

#include "findings_test.moc"
