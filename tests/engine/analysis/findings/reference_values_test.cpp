#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/engine/analysis/findings/made_up_cohort.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

namespace cohortex {

/// The values come from ordinary least squares outside Cohortex, and from a published run of the NBS toolbox.
class ReferenceValuesTest : public QObject {
    Q_OBJECT

    static FindingId strongest(const Findings& findings) {
        return {FindingLevel::Connections, findings.ranked(FindingLevel::Connections).front()};
    }

private slots:
    void abideGivesOrdinaryLeastSquares() {
        SKIP_WITHOUT_REAL_DATA();
        const std::filesystem::path folder = test::realData("abide_ho");
        Cohort cohort = importCohort(
            test::recipeOf({utf8(folder / "timeseries"), "--table", utf8(folder / "Phenotypic_V1_0b_preprocessed1.csv"),
                            "--id", "FILE_ID", "--label", "DX_GROUP", "--positive", "1", "--site", "SITE_ID"}),
            {});
        std::erase_if(cohort.subjects, [](const Subject& subject) { return subject.connectivity().hasNaN(); });
        QCOMPARE(cohort.size(), 850);

        const Findings autism = test::findingsOf(cohort, {.permutations = 19, .classical = true});
        QCOMPARE(autism.measures.title(strongest(autism)), "Right Frontal Medial Cortex – Left Paracingulate Gyrus");
        QVERIFY(std::abs(autism.test(strongest(autism)).t + 6.5786) < 1e-4);
        QCOMPARE(autism.test(strongest(autism)).freedom, 826);
        QCOMPARE(autism.survivorCount(FindingLevel::Connections, Correction::DiscoveryRate), 1269);

        const Findings age = test::findingsOf(cohort, {.effect = "AGE_AT_SCAN",
                                                       .adjust = Texts{"DX_GROUP", "SEX", "func_mean_fd", "SITE_ID"},
                                                       .permutations = 19,
                                                       .classical = true});
        QVERIFY(age.measures.title(strongest(age)).find("Left Temporal Pole") != std::string::npos);
        QVERIFY(std::abs(age.test(strongest(age)).t + 6.5975) < 1e-4);
        QCOMPARE(age.test(strongest(age)).freedom, 826);
        QCOMPARE(age.survivorCount(FindingLevel::Connections, Correction::DiscoveryRate), 242);
    }

    void theNbsExampleGivesItsComponent() {
        SKIP_WITHOUT_REAL_DATA();
        Cohort cohort = importCohort(test::recipeOf({utf8(test::realData("nbs_schizophrenia"))}), {});
        cohort.positiveGroup = cohort.subjects.back().group;
        const Findings found = test::findingsOf(
            cohort, {.values = TestedValues::R, .tail = Tail::Greater, .permutations = 20000, .classical = true});
        const NetworkComponent& component = found.components.front();
        QCOMPARE(component.connections.size(), 40);
        QCOMPARE(component.regions, 29);
        QVERIFY(std::abs(found.test(strongest(found)).t - 4.585052) < 1e-5);
        // Three standard errors of the two estimates together.
        constexpr double kTolerance = 0.005;
        QVERIFY(std::abs(component.extentP - 0.039) < kTolerance);
        QVERIFY(std::abs(component.intensityP - 0.046) < kTolerance);
        QVERIFY(std::abs(found.test(strongest(found)).familyP - 0.040) < kTolerance);

        // In Fisher z 39 connections pass the threshold, of which one stands apart.
        const Findings fisher =
            test::findingsOf(cohort, {.tail = Tail::Greater, .permutations = 19, .classical = true});
        QCOMPARE(convertAll(fisher.components, [](const NetworkComponent& one) { return one.connections.size(); }),
                 std::vector<std::size_t>({38, 1}));
    }
};

COHORTEX_TEST(ReferenceValuesTest)

}  // namespace cohortex

#include "reference_values_test.moc"
