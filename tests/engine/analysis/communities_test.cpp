#include "engine/analysis/communities/communities.h"
#include "engine/analysis/study.h"
#include "engine/cohort/demo.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cohortex {

class CommunitiesTest : public QObject {
    Q_OBJECT

    static CommunitySpace fitCommunitySpace(const CohortPtr& cohort, const StudyPlan& plan) {
        const auto roster = std::make_shared<const Roster>(makeRoster(*cohort));
        return makeCommunitySpace(cohort, roster, plan.seed,
                                  refit(*cohort, *roster, plan, makeSplits(*roster, plan).front(), 0, {}, {}), {});
    }

    /// Forty people in two sites, the first of which has most of the patients. Each person has `scans` subjects.
    static Roster confoundedRoster(int scans) {
        Roster roster{.target = {.groupNames = {"control", "patient"}}, .siteNames = {"A", "B"}};
        for (int subject = 0; subject < 40 * scans; ++subject) {
            const int person = subject / scans;
            roster.ids.emplace_back();
            roster.units.push_back(person);
            roster.sites.push_back(person / 20);
            roster.target.groups.push_back((person % 4 == 0) == (person >= 20) ? 1 : 0);
        }
        return roster;
    }

    static std::vector<int> everybody(const Roster& roster) {
        std::vector<int> subjects(roster.size());
        std::iota(subjects.begin(), subjects.end(), 0);
        return subjects;
    }

private slots:
    void matchingIsOptimal() {
        Random random(5);
        for (int trial = 0; trial < 30; ++trial) {
            Partition reference(25);
            Partition partition(25);
            std::ranges::generate(reference, [&] { return random.below(5); });
            std::ranges::generate(partition, [&] { return random.below(5); });
            double best = 0;
            std::vector<int> numbers{0, 1, 2, 3, 4};
            do {
                Partition renumbered = partition;
                std::ranges::for_each(renumbered, [&](int& community) { community = numbers[community]; });
                best = std::max(best, agreement(renumbered, reference));
            } while (std::ranges::next_permutation(numbers).found);
            const Partition matched = matchedTo(reference, partition, 5);
            QCOMPARE(agreement(matched, reference), best);
            QCOMPARE(matchedTo(partition, matched, 5), partition);
        }
    }

    void silhouetteIsThatOfScikitLearn() {
        const Matrix points{{0, 0}, {1, 0}, {0, 2}, {5, 5}, {6, 4}, {3, 3}, {9, 0}};
        QVERIFY(std::abs(silhouette(points, {0, 0, 0, 1, 1, 0, 2}, 3) - 0.453960) < 1e-5);
    }

    void modularityHeedsPositiveConnectionsOnly() {
        // Two triangles and a bridge: 6/7 of the weight is inside, where chance puts a half.
        Matrix graph = Matrix::Constant(6, 6, -0.4F);
        graph.topLeftCorner(3, 3).setOnes();
        graph.bottomRightCorner(3, 3).setOnes();
        graph(2, 3) = graph(3, 2) = 1;
        graph(0, 5) = graph(5, 0) = NAN;
        QCOMPARE(modularity(graph, {0, 0, 0, 1, 1, 1}, 2), 6.0 / 7 - 0.5);
    }

    void consensusIgnoresNumbersAndOutvotesStrays() {
        const std::vector<Partition> partitions{{0, 0, 0, 1, 1}, {1, 1, 1, 0, 0}, {0, 0, 1, 1, 1}, {1, 1, 1, 0, 0}};
        QCOMPARE(consensusOf(partitions, 2, 1), Partition({0, 0, 0, 1, 1}));
    }

    void groupTestHoldsItsLevelDespiteSitesAndRepeatedScans() {
        constexpr int kTrials = 200;
        const Roster roster = confoundedRoster(3);
        Random random(2);
        Matrix values(roster.size(), kTrials);
        for (int subject = 0; subject < roster.size(); subject += 3) {
            for (int trial = 0; trial < kTrials; ++trial) {
                values.block(subject, trial, 3, 1).setConstant(random.normal() + 3 * roster.sites[subject]);
            }
        }
        const auto differences = testGroupDifferences(roster, everybody(roster), values, Random(1), {});
        const auto below = [&](double level) {
            return std::ranges::count_if(differences, [level](const auto& one) { return one.pValue <= level; });
        };
        QVERIFY2(below(0.05) <= 18, qPrintable(QString::number(below(0.05))));
        QVERIFY2(std::abs(below(0.5) - kTrials / 2) <= 20, qPrintable(QString::number(below(0.5))));
    }

    void groupTestFindsADifferenceAmongTheTestedOnly() {
        const Roster roster = confoundedRoster(1);
        std::vector<int> tested = everybody(roster);
        tested.resize(20);
        Matrix values(roster.size(), 2);
        for (int subject = 0; subject < roster.size(); ++subject) {
            values(subject, subject < 20 ? 0 : 1) = roster.target.groups[subject];
            values(subject, subject < 20 ? 1 : 0) = 0;
        }
        const auto differences = testGroupDifferences(roster, tested, values, Random(1), {});
        QVERIFY(differences[0].pValue < 0.005);
        QCOMPARE(differences[0].groupMeans, std::vector({0.0, 1.0}));
        QCOMPARE(differences[1].pValue, 1.0);
    }

    void groupsThatAreSitesCannotBeTested() {
        Roster roster = confoundedRoster(1);
        roster.target.groups = roster.sites;
        const Matrix values = Eigen::VectorXf::LinSpaced(roster.size(), 0, 1);
        QVERIFY(std::isnan(testGroupDifferences(roster, everybody(roster), values, Random(1), {})[0].pValue));
    }

    void heldOutLabelsShapeNoMeasure() {
        const auto cohort = std::make_shared<Cohort>(demoCohort({.subjects = 40, .regions = 24}));
        CommunitySpace space = fitCommunitySpace(cohort, {});
        const Communities before = findCommunities(space, 4, {});
        for (const int subject : space.fit.split.test) {
            cohort->subjects[subject].group = subject % 3 == 0 ? 1 : 0;
        }
        space.roster = std::make_shared<const Roster>(makeRoster(*cohort));
        const Communities after = findCommunities(space, 4, {});
        QVERIFY(after.measures == before.measures);
        QVERIFY(after.differences[kSilhouette].groupMeans != before.differences[kSilhouette].groupMeans);
    }

    void usesTheModelOfTheFirstRepeat() {
        const auto cohort = std::make_shared<const Cohort>(demoCohort({.subjects = 40, .regions = 24}));
        const StudyPlan plan{.methods = {"hs-gcn"}, .repeats = 1, .seed = 7, .rivals = false};
        MemoryStore store;
        const double evaluated =
            runStudy(*cohort, plan, store, {})->methods[0].summary.metrics[Metric::SubjectAuc].mean;
        const Refit fit = fitCommunitySpace(cohort, plan).fit;
        const Matrix scores = fit.model->score(makeSample(*cohort, fit.split.test), {}).groups;
        QCOMPARE(positiveGroupAuc(*cohort, fit.split.test, scores), evaluated);
    }

    void findsTheModulesOfTheDemo() {
        const auto cohort = std::make_shared<const Cohort>(demoCohort({.subjects = 40}));
        const CommunitySpace space = fitCommunitySpace(cohort, {});
        const Communities communities = findCommunities(space, 4, {});
        QVERIFY(communities.mirrorShare > 0.85);
        QVERIFY(communities.measures.col(kAgreement).minCoeff() > 0.6);
        QVERIFY(communities.measures.col(kModularity).mean() > 0.1);
        QVERIFY(agreement(communities.groupConsensus[0], communities.groupConsensus[1]) > 0.9);
        VERIFY_REFUSED(findCommunities(space, 111, {}), "110 regions");
    }
};

COHORTEX_TEST(CommunitiesTest)

}  // namespace cohortex

#include "communities_test.moc"
