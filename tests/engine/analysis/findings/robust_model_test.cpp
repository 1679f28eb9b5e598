#include "engine/analysis/findings/adjusted_scans.h"
#include "engine/analysis/findings/binary_graph.h"
#include "engine/analysis/findings/cautions.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/engine/analysis/findings/made_up_labels.h"
#include "tests/support/failure.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

namespace cohortex {

class RobustModelTest : public QObject {
    Q_OBJECT

    using Trouble = test::Trouble;

    const Cohort pool_ = demoCohort({.subjects = 400, .regions = 14});

    Cohort drawn(Trouble trouble, double effect = 0) const {
        return test::LabelledDraw(pool_, trouble, 14, 1, effect).cohort();
    }

    static void addColumn(Cohort& cohort, const std::string& name,
                          const std::function<std::string(const Subject&)>& cell) {
        cohort.columns.push_back(name);
        for (Subject& subject : cohort.subjects) {
            subject.attributes.push_back(cell(subject));
        }
    }

    /// Adds `shift` to the Fisher z of every connection of a scan, or of its first.
    static void shiftScans(Cohort& cohort, bool all, const std::function<double(const Subject&)>& shift) {
        for (Subject& subject : cohort.subjects) {
            const Matrix shifted = (subject.connectivity().array().atanh() + static_cast<float>(shift(subject))).tanh();
            Matrix connectivity = all ? shifted : subject.connectivity();
            connectivity(0, 1) = connectivity(1, 0) = shifted(0, 1);
            subject.observation.scan = std::make_shared<const Scan>(Scan{connectivity});
        }
    }

private slots:
    void twoGroupsGiveTheSmallerOfWelchsAndStudentsT() {
        const Cohort cohort = drawn(Trouble::VarianceInAQuarter);
        const Findings found = test::findingsOf(cohort, {.permutations = 19});
        const Matrix values = found.measures.values(FindingLevel::Connections);
        for (int index = 0; index < values.cols(); ++index) {
            const Estimate patients = meanAndDeviation(listOf(values.col(index).head(20)));
            const Estimate controls = meanAndDeviation(listOf(values.col(index).tail(60)));
            const double first = patients.deviation * patients.deviation;
            const double second = controls.deviation * controls.deviation;
            const double pooled = (19 * first + 59 * second) / 78;
            const double variance = std::max(first / 20 + second / 60, pooled / 20 + pooled / 60);
            const EffectTest& test = found.test({FindingLevel::Connections, index});
            QVERIFY(std::abs(test.t - (patients.mean - controls.mean) / std::sqrt(variance)) < 1e-3);
            QVERIFY(std::abs(test.effect - (patients.mean - controls.mean) / std::sqrt(pooled)) < 1e-3);
        }
    }

    void aResampleEqualsAWholeFitOfTheFlippedResiduals() {
        Cohort cohort = drawn(Trouble::SaturatingAge);
        cohort.subjects.resize(36);  // With more, a resample leaves the covariates out of its refit.
        const Findings found(std::make_shared<const Cohort>(cohort), {});
        const Matrix values = found.measures.values(FindingLevel::Connections);
        const Projection covariates(found.design.nuisance);
        Random random = Random(7).derive("signs", 3);
        Eigen::VectorXd factors = (1 - covariates.leverages()).rsqrt();
        for (double& factor : factors) {
            factor *= random.below(2) == 0 ? -1 : 1;
        }
        const Eigen::MatrixXd flipped = factors.asDiagonal() * covariates.residuals(values.cast<double>());
        const Matrix fast = makeStatistic(found.design, values)->resampled(7, 3, 1);
        for (int index = 0; const EffectTest& test : testEffects(found.design, Matrix(flipped.cast<float>()))) {
            const double t = fast(0, index++);
            QVERIFY(std::abs(test.t - t) < 1e-3);
        }
    }

    void aMissingValueLeavesOutOnlyItsOwnRow() {
        const LinearDesign design = makeLinearDesign(pool_, {});
        Matrix values = BrainMeasures(std::make_shared<const Cohort>(pool_), {}).values(FindingLevel::Connections);
        const double whole = testEffects(design, values)[1].t;
        const double without = testEffects(design.part(indicesBelow(350)), Matrix(values.topRows(350)))[0].t;
        values.col(0).tail(50).setConstant(kUnknown);
        const std::vector<EffectTest> tests = testEffects(design, values);
        QVERIFY(std::abs(tests[0].t - without) < 1e-3 && std::abs(tests[1].t - whole) < 1e-3);
    }

    void unequalVarianceAndCurvesFoolOnlyTheClassicalModel() {
        for (const Trouble trouble : {Trouble::Variance150, Trouble::VarianceInAQuarter, Trouble::SaturatingAge}) {
            const test::TrialCounts robust = test::runTrials(pool_, trouble, {.cohorts = 60, .regions = 14});
            // Of 60, 3 are expected, and chance gives over 8 in 3 of 1,000 trials.
            QCOMPARE_LE(std::max({robust.headline, robust.thresholdFree, robust.components, robust.discoveries}), 8);
            QCOMPARE_GT(test::runTrials(pool_, trouble, {.cohorts = 60, .regions = 14, .classical = true}).headline, 8);
        }
    }

    void aLabelThatFollowsRealMotionFindsNothing() {
        SKIP_WITHOUT_REAL_DATA();
        const std::filesystem::path folder = test::realData("abide_ho");
        const Cohort abide = importCohort(
            test::recipeOf({utf8(folder / "timeseries"), "--table", utf8(folder / "Phenotypic_V1_0b_preprocessed1.csv"),
                            "--id", "FILE_ID", "--label", "DX_GROUP", "--site", "SITE_ID"}),
            {});
        const test::TrialCounts counts =
            test::runTrials(abide, Trouble::FollowsMotion, {.cohorts = 20, .communities = true});
        QCOMPARE_LE(std::max({counts.headline, counts.components, counts.communities}), 4);
    }

    void regionsThatOnlyStrayMoreOftenAreNotNamed() {
        constexpr int kRegions = 30;
        const Cohort cohort = drawn(Trouble::None, 0);
        Random random(1);
        Matrix memberships = Matrix::Zero(cohort.size(), Eigen::Index{2} * kRegions);
        for (int scan = 0; scan < cohort.size(); ++scan) {
            const int group = cohort.subjects[scan].group;
            const double straying = 0.3 * random.uniform() + 0.35 * group;
            for (int region = 0; region < kRegions; ++region) {
                memberships(scan, 2 * region + (region == 0 ? group : random.uniform() < straying)) = 1;
            }
        }
        const auto named = [&](const auto& test) {
            const auto found = test(cohort, indicesBelow(cohort.size()), memberships, 2, {});
            return indicesWhere(kRegions, [&](int region) { return found[region].familyP < 0.05; });
        };
        QCOMPARE_GT(named(testGroupDifferences).size(), 1);
        QCOMPARE(named(testRegionDifferences), std::vector{0});
    }

    void relativesStayApartAndBothKindsOfPairCount() {
        const Findings found = test::findingsOf(drawn(Trouble::Relatives, 0.8), {.permutations = 199});
        QVERIFY(modelSentences(found).starts_with("140 people in 70 families"));
        QCOMPARE(found.survivorCount(FindingLevel::Connections), test::kPlantedConnections);
        QCOMPARE_LE(test::runTrials(pool_, Trouble::Relatives, {.cohorts = 60, .regions = 14}).headline, 8);
    }

    void whatIsGuessedForSplittingIsNotAveraged() {
        Cohort cohort = drawn(Trouble::None);
        cohort.subjects[1].unit = cohort.subjects[0].unit;
        QCOMPARE(makeLinearDesign(cohort, {}).familyCount(), 80);
        QCOMPARE(makeLinearDesign(cohort, {.classical = true}).size(), 80);
        QVERIFY(findingsCautions(test::findingsOf(cohort, {.permutations = 19}))
                    .front()
                    .text.starts_with("1 person is like another"));
    }

    void aCorrectedPIsNeverBelowThePlainOne() {
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            const Findings found = test::findingsOf(drawn(Trouble::None), {.permutations = 39, .seed = seed});
            const EffectTest& mean = found.test({FindingLevel::MeanConnectivity});
            QCOMPARE_GE(mean.familyP, mean.p);
        }
    }

    void theHeadlineFollowsTheChosenCorrection() {
        Findings found = test::findingsOf(drawn(Trouble::None, 2.5), {.permutations = 199});
        for (const Correction correction :
             {Correction::FamilyWise, Correction::ThresholdFree, Correction::DiscoveryRate}) {
            found.request.correction = correction;
            const int surviving = found.survivorCount(FindingLevel::Connections, correction);
            QCOMPARE(headlineClaims(found).back().surviving, surviving);
            QVERIFY(surviving > 0 &&
                    findingsSentence(found).find(fmt::format("{} of 91 connections", surviving)) != std::string::npos);
        }
        found.request.correction = Correction::Components;
        QVERIFY(findingsSentence(found).find("one subnetwork of") != std::string::npos);
    }

    void aFocalEffectIsNotDismissedAndIsEstimatedFairly() {
        Cohort cohort = test::LabelledDraw(demoCohort({.subjects = 80, .regions = 60}), Trouble::None, 60, 2).cohort();
        shiftScans(cohort, false, [](const Subject& one) { return 0.4 * one.group; });
        const Findings found = test::findingsOf(cohort, {.permutations = 199});
        QVERIFY2(findingsSentence(found).find("does not repeat") == std::string::npos, findingsSentence(found).c_str());
        QVERIFY(
            std::abs(found.families.at(FindingLevel::Connections).replication.heldOutEffect / found.test({}).effect -
                     1) < 0.25);
    }

    void aShiftOfTheWholeBrainIsSaidFirstAndCanBeAdjustedFor() {
        Cohort cohort = drawn(Trouble::None);
        shiftScans(cohort, true, [](const Subject& one) { return 0.1 * one.group; });
        const Findings found = test::findingsOf(cohort, {.permutations = 199});
        QVERIFY(findingsSentence(found).starts_with("Mean connectivity differs"));
        QCOMPARE(remediesOf(findingsCautions(found)).front(), kMeanConnectivity);
        QCOMPARE(test::findingsOf(cohort, alsoAdjustedFor(found, kMeanConnectivity))
                     .survivorCount(FindingLevel::Connections),
                 0);
    }

    void unknownMotionAndAColumnThatGoesWithTheGroupsAreNamed() {
        Cohort cohort = drawn(Trouble::None);
        Random random(1);
        addColumn(cohort, "iq",
                  [&](const Subject& one) { return fmt::to_string(100 - 15 * one.group + 10 * random.normal()); });
        addColumn(cohort, "height", [&](const Subject&) { return fmt::to_string(170 + 10 * random.normal()); });
        addColumn(cohort, "X", [row = 0](const Subject&) mutable { return fmt::to_string(++row); });
        addColumn(cohort, "ward", [](const Subject& one) { return one.group == 1 ? "in" : "out"; });
        addColumn(cohort, "file",
                  [row = 0](const Subject& one) mutable { return fmt::format("g{}-{}", one.group, ++row % 3); });
        const std::vector<FindingsCaution> cautions = findingsCautions(test::findingsOf(cohort, {.permutations = 199}));
        QCOMPARE(remediesOf(cautions), Texts({"iq"}));
        QVERIFY(cautions[0].text.find("head motion, age and sex") != std::string::npos);
    }

    void aFocusIsCorrectedOnlyWithinItself() {
        const Cohort cohort = drawn(Trouble::None, 0.8);
        const std::string seed = cohort.atlas->regions[0].name;
        const Findings all = test::findingsOf(cohort, {.permutations = 499});
        const Findings some = test::findingsOf(cohort, {.permutations = 499, .focus = {{seed}}});
        QCOMPARE(some.measures.count(FindingLevel::Connections), 13);
        double gain = 0;
        for (int index = 0; index < 13; ++index) {
            const FindingId id{FindingLevel::Connections, index};
            QVERIFY(std::abs(some.test(id).t - all.test(id).t) < 1e-4 && some.test(id).familyP <= all.test(id).familyP);
            gain += all.test(id).familyP - some.test(id).familyP;
        }
        QCOMPARE_GT(gain, 0.1);
        VERIFY_REFUSED(test::findingsOf(cohort, {.focus = {{seed}, {seed}}}), "no connection");
    }

    void pairsOfGroupsAreCorrectedTogetherAndGroupsCanBeMerged() {
        Cohort cohort = drawn(Trouble::None, 1.5);
        addColumn(cohort, "arm", [count = 0](const Subject& one) mutable {
            return one.group == 1 ? "c" : count++ % 2 == 0 ? "a" : "b";
        });
        const Findings merged = test::findingsOf(
            cohort, {.effect = "arm", .adjust = Texts(), .permutations = 199, .contrast = Contrast{{"c"}, {"a", "b"}}});
        QCOMPARE(merged.test({}).t, test::findingsOf(cohort, {.permutations = 199}).test({}).t);

        const Findings pair = test::findingsOf(
            cohort, {.effect = "arm", .adjust = Texts(), .permutations = 199, .contrast = Contrast{{"c"}, {"a"}}});
        QCOMPARE(pair.design.outsideContrast, 30);
        std::erase_if(cohort.subjects, [](const Subject& one) { return one.attributes[0] == "b"; });
        QCOMPARE(pair.test({}).familyP, 3 * test::findingsOf(cohort, {.permutations = 199}).test({}).familyP);
        VERIFY_REFUSED(makeLinearDesign(cohort, {.effect = "arm", .contrast = Contrast{{"c"}, {"d"}}}), "no class 'd'");
    }

    void anInteractionIsFoundAndMainEffectsAreNot() {
        Cohort cohort = drawn(Trouble::None, 2);
        addColumn(cohort, "hand", [count = 0](const Subject&) mutable { return count++ % 2 == 0 ? "left" : "right"; });
        const FindingsRequest request{.permutations = 199, .moderator = "hand"};
        QCOMPARE(test::findingsOf(cohort, request).survivorCount(FindingLevel::Connections), 0);
        shiftScans(cohort, false,
                   [](const Subject& one) { return one.group == 1 && one.attributes[0] == "right" ? 0.6 : 0; });
        const Findings found = test::findingsOf(cohort, request);
        QVERIFY(found.survives({}, Correction::FamilyWise) && found.test({}).t > 0);
    }

    void adjustedScansLoseTheSiteAndKeepTheirMeans() {
        const auto raw = std::make_shared<const Cohort>(pool_);
        const auto adjusted = std::make_shared<const Cohort>(adjustedScans(raw, {"site"}, {}));
        const auto valuesOf = [](const CohortPtr& cohort) {
            return BrainMeasures(cohort, {}).values(FindingLevel::Connections);
        };
        const auto largestT = [&](const CohortPtr& cohort) {
            const auto tests = testEffects(makeLinearDesign(*cohort, {"site", Texts()}), valuesOf(cohort));
            return std::ranges::max(convertAll(tests, [](const EffectTest& test) { return std::abs(test.t); }));
        };
        QVERIFY(largestT(raw) > 4 && largestT(adjusted) < 1e-3);
        QVERIFY(valuesOf(raw).colwise().mean().isApprox(valuesOf(adjusted).colwise().mean(), 1e-4F));
        VERIFY_REFUSED(adjustedScans(raw, {"group"}, {}), "cannot be adjusted");
    }

    void theIntervalOfEtaSquaredIsThatOfTheNoncentralF() {
        // F(2, 57) = 4 has p = 0.0237, just under 0.025, so the interval starts just above 0. At F = 3.9 it starts at
        // 0.
        const LinearDesign design{.kind = EffectKind::SeveralGroups, .effects = Eigen::MatrixXd(60, 2)};
        const auto at = [&](double f) {
            return testEffects(design, {{std::sqrt(f), 57, std::sqrt(f), 57}}, Tail::Both).front();
        };
        QVERIFY(at(4).low > 0 && at(4).low < 0.001 && at(3.9).low == 0);
        QVERIFY(at(4).high > 0.25 && at(4).high < 0.3 && at(1e5).low > 0.99 && at(1e12).low > 0.99);
    }

    void betweennessSharesTiedPathsAndCancelStopsInsideAGraph() {
        // A ring of six: each node is the middle of one pair two steps apart, and carries half of two opposite pairs.
        const std::vector<RegionPair> ring{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}};
        QVERIFY(BinaryGraph(6, ring, {}).betweenness({}).isConstant(2));
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, BinaryGraph(6, ring, {stop.get_token()}));
    }
};

COHORTEX_TEST(RobustModelTest)

}  // namespace cohortex

#include "robust_model_test.moc"
