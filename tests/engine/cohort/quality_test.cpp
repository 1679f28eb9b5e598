#include "engine/cohort/column_meaning.h"
#include "engine/cohort/confounding.h"
#include "engine/cohort/quality.h"
#include "engine/core/distributions.h"
#include "engine/core/random.h"
#include "tests/support/test_registry.h"

#include <cmath>
#include <fmt/format.h>

namespace cohortex::test {
namespace {

Scan noisyScan(Random& random, double noise) {
    Matrix upper = Matrix::NullaryExpr(12, 12, [&] { return static_cast<float>(0.3 + noise * random.normal()); });
    upper.diagonal().setOnes();
    return {upper.selfadjointView<Eigen::Upper>(), 200};
}

/// Two groups that differ in nothing.
Cohort balancedCohort(int size) {
    Random random(1);
    Cohort cohort{.groups = {"control", "patient"}, .columns = {"ScannerSerialNumber"}};
    for (int index = 0; index < size; ++index) {
        const std::string id = fmt::format("s{}", index);
        const int pair = index / 2;
        const Covariates covariates{
            {kSite, pair % 2 == 0 ? "A" : "B"}, {kSex, pair % 3 == 0 ? "F" : "M"}, {kAge, 20.0 + pair}, {kMotion, 0.1}};
        cohort.subjects.push_back(
            {id, {.person = {id}}, id, index % 2, {std::make_shared<Scan>(noisyScan(random, 0.1)), covariates}, {"1"}});
    }
    return cohort;
}

}  // namespace

class QualityTest : public QObject {
    Q_OBJECT

    using Flags = std::vector<std::string>;

private slots:
    void onlyFaultyScansAreFlagged() {
        Cohort cohort = balancedCohort(40);
        Random random(2);
        Scan holed = noisyScan(random, 0.1);
        holed.connectivity.row(3).setConstant(NAN);
        holed.connectivity.col(3).setConstant(NAN);
        holed.connectivity(3, 3) = 1;
        holed.timePoints = 60;
        cohort.subjects[0].observation.scan = std::make_shared<Scan>(holed);
        cohort.subjects[1].observation.scan = std::make_shared<Scan>(noisyScan(random, 0.3));
        cohort.subjects[2].observation.covariates.set(kMotion, 0.8);

        const QualityReport report = checkQuality(cohort);
        QCOMPARE(report.subjects[0].missingRegions, std::vector{3});
        QCOMPARE(report.subjects[0].flags, (Flags{"1 missing region", "short scan (60 time points)"}));
        QCOMPARE(report.subjects[1].flags, Flags{"far from the cohort mean"});
        QCOMPARE(report.subjects[2].flags, Flags{"high motion (0.80)"});
        for (int index = 3; index < cohort.size(); ++index) {
            QVERIFY(report.subjects[index].flags.empty());
            QVERIFY(std::abs(report.subjects[index].distance - 0.1) < 0.03);
        }
        QVERIFY(report.confounds.empty());
    }

    // The p-values are those of SciPy's chi2_contingency without correction, and kruskal.
    void aScannerAndAnAgeGapAreFound() {
        Cohort cohort = balancedCohort(40);
        for (int index = 1; index < cohort.size(); index += 2) {
            cohort.subjects[index].attributes = {index < 24 ? "2" : "1"};
        }
        const auto ages = convertAll(cohort.subjects,
                                     [](const Subject& one) { return one.observation.number(kAge) + 6 * one.group; });
        assignCovariates(cohort);
        for (int index = 0; index < cohort.size(); ++index) {
            cohort.subjects[index].observation.covariates.set(kAge, ages[index]);
        }
        const std::vector<Confound> confounds = findConfounds(cohort);
        QCOMPARE(confounds.size(), 2U);
        QCOMPARE(confounds[0].warning,
                 std::string("Group is confounded with site (ScannerSerialNumber): group patient makes up 100% of the "
                             "people with site 2, and 29% of the others (p < 0.001; AUC 0.80 with no brain data)."));
        QCOMPARE(static_cast<float>(confounds[0].pValue), 3.467108e-05F);
        QCOMPARE(confounds[1].variable, std::string("age"));
        QCOMPARE(static_cast<float>(confounds[1].pValue), 0.005763832F);
    }

    void repeatedScansAreNoFurtherEvidence() {
        Cohort cohort = balancedCohort(40);
        for (int index = 0; index < cohort.size(); ++index) {
            cohort.subjects[index].identity.person.name = std::to_string(index % 2);
            cohort.subjects[index].observation.covariates.set(kSex, index % 2 == 0 ? "F" : "M");
        }
        QVERIFY(findConfounds(cohort).empty());
    }

    void theChiSquaredTailMatchesItsTables() {
        for (const auto& [freedom, critical] :
             {std::pair{1, 3.841459}, {2, 5.991465}, {5, 11.070498}, {20, 31.410433}}) {
            QVERIFY(std::abs(chiSquaredTail(critical, freedom) - 0.05) < 1e-6);
        }
    }
};

COHORTEX_TEST(QualityTest)

}  // namespace cohortex::test

#include "quality_test.moc"
