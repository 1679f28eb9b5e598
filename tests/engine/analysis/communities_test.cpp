#include "engine/analysis/requests/analyst.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/halves.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace cohortex {

class CommunitiesTest : public QObject {
    Q_OBJECT

    static CommunitiesPtr found(const Cohort& cohort, const StudyPlan& plan = {}) {
        Analyst analyst(std::make_shared<const Cohort>(cohort), std::make_shared<const Roster>(makeRoster(cohort)),
                        std::make_shared<MemoryStore>());
        return analyst.communities(AnalysisRequest::of(plan), {});
    }

    /// Forty people in two sites, the first of which has most of the patients, who are also older. Each person has
    /// `scans` subjects.
    static Cohort confoundedCohort(int scans) {
        Cohort cohort = demoCohort({.subjects = 40 * scans, .regions = 8});
        cohort.positiveGroup = 1;
        for (int index = 0; Subject & subject : cohort.subjects) {
            const int person = index++ / scans;
            subject.identity.person = {subject.unit = std::to_string(person)};
            subject.group = (person % 4 == 0) == (person >= 20) ? 1 : 0;
            subject.observation.covariates = {};
            subject.observation.covariates.set(kSite, person < 20 ? "A" : "B");
            subject.observation.covariates.set(kAge, 20.0 + person % 7 + 4 * subject.group);
        }
        return cohort;
    }

    static std::vector<int> everybody(const Cohort& cohort) {
        std::vector<int> subjects(cohort.size());
        std::iota(subjects.begin(), subjects.end(), 0);
        return subjects;
    }

    static RegionNetwork regionOf(CanonicalNetwork first, float share, CanonicalNetwork second) {
        RegionNetwork region{first};
        region.shares[static_cast<int>(first)] = share;
        region.shares[static_cast<int>(second)] += 1 - share;
        return region;
    }

private slots:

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
        QCOMPARE(modularity(graph, {0, 0, 0, 1, 1, 1}), 6.0 / 7 - 0.5);
    }

    void adjustedRandIndexIsThatOfScikitLearn() {
        QVERIFY(std::abs(adjustedRandIndex({0, 0, 1, 2}, {0, 0, 1, 1}) - 4.0 / 7) < 1e-9);
        QCOMPARE(adjustedRandIndex({0, 0, 1, 1}, {0, 1, 0, 1}), -0.5);
        QCOMPARE(adjustedRandIndex({0, 0, 1, 1}, {1, 1, 0, 0}), 1.0);
    }

    void theTemplateIsTheBestOfAllPartitions() {
        Random random(4);
        const Matrix points = Matrix::NullaryExpr(9, 5, [&] { return static_cast<float>(random.normal()); });
        const auto scatter = [&](const Partition& partition) {
            double sum = 0;
            for (int first = 0; first < 9; ++first) {
                for (int second = 0; second < first; ++second) {
                    if (partition[first] == partition[second]) {
                        sum += (points.row(first) - points.row(second)).squaredNorm() /
                               std::ranges::count(partition, partition[first]);
                    }
                }
            }
            return sum;
        };
        double least = INFINITY;
        for (int code = 0; code < 19683; ++code) {
            Partition partition(9);
            std::ranges::generate(partition, [left = code]() mutable { return std::exchange(left, left / 3) % 3; });
            least = std::min(least, scatter(partition));
        }
        QCOMPARE(scatter(templatePartition({.typical = points}, 3, 1, {})), least);
    }

    void namesComeFromSummedSharesAndSetTheOrder() {
        using enum CanonicalNetwork;
        // Two of the three regions are mostly limbic, but the default network has most of their volume.
        const std::vector networks{regionOf(Limbic, 0.55F, Default), regionOf(Limbic, 0.55F, Default),
                                   regionOf(Default, 1, Default), regionOf(Visual, 0.9F, Limbic)};
        const std::vector<CommunityName> expected{{"Default and limbic", Default}, {"Visual", Visual}};
        QVERIFY(nameCommunities(networks, {0, 0, 0, 1}, 2) == expected);
        QCOMPARE(inCanonicalOrder(networks, {0, 0, 0, 1}, 2), Partition({1, 1, 1, 0}));
        QCOMPARE(nameCommunities({}, {0, 0, 0, 1}, 2)[1].title, "Community 2");
    }

    void groupTestHoldsItsLevelDespiteSitesAgeAndRepeatedScans() {
        constexpr int kTrials = 200;
        const Cohort cohort = confoundedCohort(3);
        Random random(2);
        Matrix values(cohort.size(), kTrials);
        for (int subject = 0; subject < cohort.size(); subject += 3) {
            const Covariates& known = cohort.subjects[subject].observation.covariates;
            for (int trial = 0; trial < kTrials; ++trial) {
                values.block(subject, trial, 3, 1)
                    .setConstant(random.normal() + (known.className(kSite) == "A" ? 3 : 0) + known.number(kAge));
            }
        }
        const auto differences = testGroupDifferences(cohort, everybody(cohort), values, 1, {});
        const auto below = [&](double level) {
            return std::ranges::count_if(differences, [level](const auto& one) { return one.pValue <= level; });
        };
        QCOMPARE_LE(below(0.05), 18);
        QCOMPARE_LE(std::abs(below(0.5) - kTrials / 2), 20);
        QCOMPARE_GT(std::ranges::min(differences, {}, &GroupDifference::familyP).familyP, 0.05);
    }

    void groupTestFindsADifferenceAmongTheTestedOnly() {
        const Cohort cohort = confoundedCohort(1);
        std::vector<int> tested = everybody(cohort);
        tested.resize(20);
        Matrix values = Matrix::Zero(cohort.size(), 2);
        for (int subject = 0; subject < cohort.size(); ++subject) {
            values(subject, subject < 20 ? 0 : 1) = -2 * cohort.subjects[subject].group;
        }
        const auto differences = testGroupDifferences(cohort, tested, values, 1, {});
        QCOMPARE_LT(differences[0].familyP, 0.005);
        QCOMPARE_LT(std::abs(differences[0].difference + 2), 1e-3);
        QCOMPARE(differences[1].pValue, 1.0);
    }

    void whoeverLacksACovariateIsCounted() {
        Cohort cohort = confoundedCohort(1);
        cohort.subjects[3].observation.covariates.erase(kAge);
        QCOMPARE(countLackingCovariates(cohort, everybody(cohort)), 1);
    }

    void groupsThatAreSitesCannotBeTested() {
        Cohort cohort = confoundedCohort(1);
        for (Subject& subject : cohort.subjects) {
            subject.group = subject.site() == "A" ? 1 : 0;
        }
        const Matrix values = Eigen::VectorXf::LinSpaced(cohort.size(), 0, 1);
        QVERIFY(std::isnan(testGroupDifferences(cohort, everybody(cohort), values, 1, {})[0].pValue));
    }

    void aRegionThatMovesInOneGroupIsTheOnlyOneThatDiffers() {
        Cohort cohort = demoCohort({.subjects = 60, .regions = 40});
        for (int index = 0; Subject & subject : cohort.subjects) {
            subject.group = index++ / 4 % 2;
        }
        const CommunitiesPtr before = found(cohort);
        QVERIFY(before->differingRegions().empty());
        const Partition& usual = before->consensus;
        const auto stranger = std::ranges::find(usual, (usual[0] + 1) % 4) - usual.begin();
        for (Subject& subject : cohort.subjects) {
            if (subject.group == 1) {
                Matrix moved = subject.connectivity();
                moved.row(0) = moved.row(stranger);
                moved.col(0) = moved.col(stranger);
                subject.observation.scan = std::make_shared<const Scan>(Scan{moved});
            }
        }
        QCOMPARE(found(cohort)->differingRegions(), std::vector{0});
    }

    void theGraphHeedsNoLabelAndNeedsOneGroupOnly() {
        Cohort cohort = demoCohort({.subjects = 40, .regions = 24});
        const CommunitiesPtr before = found(cohort);
        QCOMPARE(before->tested, everybody(cohort));
        cohort.groups = {"all"};
        cohort.positiveGroup = 0;
        std::ranges::for_each(cohort.subjects, [](Subject& subject) { subject.group = 0; });
        const CommunitiesPtr after = found(cohort);
        QCOMPARE(after->subjects, before->subjects);
        QVERIFY(std::isnan(after->differences[kModularity].familyP));
    }

    void aTrainedEmbeddingIsThatOfTheFirstSplitAndTestedOnItsHeldOut() {
        const Cohort cohort = demoCohort({.subjects = 40, .regions = 24});
        const StudyPlan plan{.methods = {"hs-gcn"}, .overrides = {{"embedding", "trained"}}, .seed = 7};
        const CommunitiesPtr trained = found(cohort, plan);
        QCOMPARE(trained->tested, makeSplits(makeRoster(cohort), plan).front().test);
        QCOMPARE(trained->replication.subjects, trained->tested);
        QVERIFY(trained->measures != found(cohort)->measures);
    }

    void findsTheModulesOfTheDemoWhateverTheSeed() {
        const Cohort cohort = demoCohort({.subjects = 40});
        const CommunitiesPtr communities = found(cohort);
        QVERIFY(communities->mirrorShare > 0.85);
        QVERIFY(communities->measures.col(kAgreement).minCoeff() > 0.6);
        QVERIFY(communities->measures.col(kModularity).mean() > 0.1);
        const CommunitiesPtr again = found(cohort, {.seed = 99});
        QCOMPARE(again->subjects, communities->subjects);
        QVERIFY(again->names == communities->names);
        VERIFY_REFUSED(templatePartition({.typical = Matrix::Identity(3, 3)}, 4, 1, {}), "3 regions");
    }

    void aBoundedSampleKeepsItsHalves() {
        const Cohort cohort = demoCohort({.subjects = 150, .regions = 12});
        QCOMPARE(found(cohort)->replication.subjects.size(), kMostHalvedScans);
        QVERIFY(halvesOf(Eigen::MatrixXd::Random(30, 4)).empty());
    }

    void replicationTellsPeopleFromOnePartitionForAll() {
        Cohort cohort = demoCohort({.subjects = 12, .regions = 24});
        const auto alike = [](const Observation&) {
            Partition partition(24);
            std::fill_n(partition.begin(), 10, 1);
            return partition;
        };
        const Replication common = replicateWith(cohort, everybody(cohort), alike, {});
        QCOMPARE(common.mean(kReliability), 1.0);
        QCOMPARE(common.mean(kIdentifiability), 0.0);

        const auto byAge = [](const Observation& seen) {
            Random random(std::bit_cast<std::uint64_t>(seen.number(kMotion) + seen.number(kAge)));
            Partition partition(24);
            std::ranges::generate(partition, [&] { return random.below(3); });
            return partition;
        };
        const Replication personal = replicateWith(cohort, everybody(cohort), byAge, {});
        QCOMPARE_GT(personal.mean(kIdentifiability), 0.9);
        QCOMPARE_LT(personal.mean(kUnseenModularity), 0.02);
    }

    void theTypicalPatientGetsAControlOfTheSameSiteAndSex() {
        const Cohort cohort = demoCohort({.subjects = 60, .regions = 24});
        const CommunitiesPtr communities = found(cohort);
        const auto [second, first] = typicalBrains(*communities);
        const Subject& patient = cohort.subjects[first.index];
        const Subject& control = cohort.subjects[second.index];
        QVERIFY(patient.group == cohort.positiveGroup && control.group != patient.group);
        QCOMPARE(control.site(), patient.site());
        QCOMPARE(control.observation.covariates.className(kSex), patient.observation.covariates.className(kSex));
        const Partition& consensus = communities->groupConsensus[patient.group];
        for (int other = 0; other < cohort.size(); ++other) {
            QVERIFY(cohort.subjects[other].group != patient.group ||
                    agreement(communities->subjects[other], consensus) <=
                        agreement(communities->subjects[first.index], consensus));
        }
    }

    void aSweepSaysWhatChangesAndWhatDoesNot() {
        ReplicationSweep sweep{.axes = {parseAxis("order=1,4"), parseAxis("window=2,8"), parseAxis("layers=1")}};
        for (const Cell& cell : gridCells(sweep.axes)) {
            Matrix measures = Matrix::Constant(3, int{kReplicationMeasureCount}, 0.1F);
            measures.col(kReliability).setConstant(cell[0] == "4" ? 0.6F : 0.3F);
            sweep.cells.push_back({{0, 1, 2}, measures});
        }
        QCOMPARE(sweep.summary(),
                 "Filter order K moves the communities' reliability from 0.30 (at 1) to 0.60 (at 4), but not clearly "
                 "their identifiability or modularity on the unseen half. Window makes no clear difference to how the "
                 "communities replicate. Layers plays no part in the communities.");
    }
};

COHORTEX_TEST(CommunitiesTest)

}  // namespace cohortex

#include "communities_test.moc"
