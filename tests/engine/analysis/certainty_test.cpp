#include "engine/analysis/communities/certainty.h"
#include "engine/analysis/requests/analyst.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/visits.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex {

class CertaintyTest : public QObject {
    Q_OBJECT

    static std::unique_ptr<Analyst> analystOf(const Cohort& cohort) {
        return std::make_unique<Analyst>(std::make_shared<const Cohort>(cohort),
                                         std::make_shared<const Roster>(makeRoster(cohort)),
                                         std::make_shared<MemoryStore>());
    }

    /// How often pale regions, and vivid ones, lie in another community in a second partition.
    struct Changes {
        std::array<double, 2> changed{};
        std::array<double, 2> seen{};

        void add(const RowVector& certainty, const Partition& first, const Partition& second) {
            for (int region = 0; region < certainty.size(); ++region) {
                const int kind = certainty[region] < 0.5F ? 0 : 1;
                ++seen[kind];
                changed[kind] += first[region] != second[region] ? 1 : 0;
            }
        }
        double ofPale() const { return changed[0] / seen[0]; }
        double ofVivid() const { return changed[1] / seen[1]; }
    };

private slots:
    void aRegionIsUnsureNearTheBoundary() {
        // The centres lie at -4 and 4.
        const Matrix points{{-7}, {-4}, {-1}, {0}, {8}};
        QVERIFY(marginCertainty(points, {0, 0, 0, 1, 1}, 2).isApprox(RowVector{{1, 1, 0.5F, 0, 1}}));
    }

    void aConsensusIsUnsureWhereThePeopleAreDivided() {
        Cohort cohort = demoCohort({.subjects = 40, .regions = 8});
        const std::vector<int> everybody = indicesBelow(40);
        const auto partitions = convertAll(
            everybody, [](int subject) { return Partition{subject % 2, subject < 26 ? 1 : 0, 0, 0, 0, 0, 1, 1}; });
        const RowVector certainty = consensusCertainty(cohort, everybody, partitions, 2);
        QVERIFY(certainty[0] < 0.3F && certainty[1] > 0.8F && certainty[2] == 1);
        // Ten scans of each of four people are less evidence than forty people.
        for (const int subject : everybody) {
            cohort.subjects[subject].unit = std::to_string(subject / 10);
        }
        QCOMPARE_LT(consensusCertainty(cohort, everybody, partitions, 2)[1], 0.7F);
    }

    void newNumbersAloneMoveNoRegion() {
        QCOMPARE(movedRegions({0, 0, 1, 1, 1}, {1, 1, 0, 0, 0}), std::vector<int>());
        QCOMPARE(movedRegions({0, 0, 1, 1, 1}, {2, 2, 0, 0, 1}), std::vector{4});
    }

    void aCommunityThatCoversCortexIsNotNamedAfterTheCerebellumAlone() {
        std::vector<RegionNetwork> networks(20);
        for (int region = 0; RegionNetwork & one : networks) {
            one.network = region++ < 3 ? CanonicalNetwork::Frontoparietal : CanonicalNetwork::Cerebellum;
            one.shares[static_cast<int>(one.network)] = 1;
        }
        Partition partition(20, 1);
        partition[0] = partition[1] = partition[2] = 0;
        const std::vector<CommunityName> names = nameCommunities(networks, partition, 2);
        QCOMPARE(names[1].title, "Cerebellum");
        partition[1] = partition[2] = 1;
        const CommunityName spread = retitled(names, networks, {&partition, 1})[1];
        QCOMPARE(spread.title, "Cerebellum and frontoparietal");
        QVERIFY(spread.network == names[1].network);
    }

    void thePlottedValuesDifferByTheTestedAmount() {
        const CommunitiesPtr communities =
            analystOf(demoCohort({.subjects = 30, .regions = 16}))->communities(AnalysisRequest::of({}), {});
        const Cohort& cohort = *communities->cohort;
        const Matrix adjusted = adjustedMeasures(*communities);
        double difference = 0;
        for (int subject = 0; subject < cohort.size(); ++subject) {
            const int group = cohort.subjects[subject].group;
            difference += (group == cohort.positiveGroup ? 1.0 : -1.0) * adjusted(subject, kModularity) /
                          cohort.groupSizes()[group];
        }
        QCOMPARE_LT(std::abs(difference - communities->differences[kModularity].difference), 1e-5);
    }

    void aChangeIsDrawnAtTheLastVisitAndTestedAsAChange() {
        const Cohort change = importCohort(test::recipeOf({"--demo", "--demo-trial", "--demo-subjects", "24",
                                                           "--demo-regions", "16", "--change", "pre,post"}),
                                           {});
        const AnalysisRequest request = AnalysisRequest::of({});
        const auto analyst = analystOf(change);
        const CommunitiesPtr found = analyst->communities(request, {});
        QCOMPARE(found->subjects, analystOf(atLastVisit(change))->communities(request, {})->subjects);
        QCOMPARE(brainPair(*found, usualBrains(change)).visits[0], "post");
        const Scan& scan = *change.subjects[0].observation.scan;
        const auto modularityAt = [&](int visit) {
            const BrainNetwork brain = analyst->brainOf(request, {scan.visits[visit].scan}, {});
            return modularity(brain.connectivity, brain.partition);
        };
        QCOMPARE_LT(std::abs(found->measures(0, kModularity) - (modularityAt(1) - modularityAt(0))), 1e-5);
    }

    void paleRegionsAreThoseThatChangeBetweenHalves_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("NYU") << "abide_ho";
        QTest::newRow("CNP") << "cnp_bipolar";
    }

    void paleRegionsAreThoseThatChangeBetweenHalves() {
        SKIP_WITHOUT_REAL_DATA();
        QFETCH(QString, name);
        const std::filesystem::path folder = test::realData(name.toStdString());
        const Texts nyu{utf8(folder / "timeseries"),
                        "--table",
                        utf8(folder / "Phenotypic_V1_0b_preprocessed1.csv"),
                        "--id",
                        "FILE_ID",
                        "--label",
                        "DX_GROUP",
                        "--where",
                        "SITE_ID=NYU"};
        const Cohort cohort = importCohort(test::recipeOf(name == "abide_ho" ? nyu : Texts{utf8(folder)}), {});
        const CommunitySpace space = graphSpace(cohort, CohortMeans(cohort).everybody, {});
        const Partition start = templatePartition(space, 4, 1, {});

        // The certainty comes from one half, and the other half judges it.
        Changes ofPeople;
        std::array<std::vector<int>, 2> people;
        std::array<std::vector<Partition>, 2> partitions;
        for (int subject = 0; subject < cohort.size(); ++subject) {
            const Observation& observation = cohort.subjects[subject].observation;
            people[subject % 2].push_back(subject);
            partitions[subject % 2].push_back(brainOfScan(observation, space, start).partition);
            const auto halves = convertAll(observation.scan->halves, [&](const Matrix& half) {
                return brainOfScan({std::make_shared<const Scan>(Scan{half})}, space, start);
            });
            if (!halves.empty()) {
                ofPeople.add(halves[0].certainty, halves[0].partition, halves[1].partition);
            }
        }
        Changes ofGroups;
        const auto consensus = [&](int half) { return majorityOf(membershipShares(partitions[half], 4)); };
        for (int half = 0; half < 2; ++half) {
            ofGroups.add(consensusCertainty(cohort, people[half], partitions[half], 4), consensus(half),
                         consensus(1 - half));
        }
        for (const Changes& changes : {ofPeople, ofGroups}) {
            qInfo("Of %.0f pale regions %.2f change, and of %.0f vivid ones %.2f", changes.seen[0], changes.ofPale(),
                  changes.seen[1], changes.ofVivid());
            QCOMPARE_GT(changes.ofPale(), 1.5 * changes.ofVivid());
        }
    }
};

COHORTEX_TEST(CertaintyTest)

}  // namespace cohortex

#include "certainty_test.moc"
