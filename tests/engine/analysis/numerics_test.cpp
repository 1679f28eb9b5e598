#include "engine/analysis/study/study.h"
#include "engine/cohort/demo.h"
#include "engine/core/numerics.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// Stored fits are reused while currentNumerics() stays the same. So when a figure here has to change, raise that too.
class NumericsTest : public QObject {
    Q_OBJECT

private slots:
    void resultsAreThoseOfThisVersion_data() {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<double>("meanSquare");
        QCOMPARE(currentNumerics(), "6");
        QTest::newRow("hs-gcn, regress=none") << "hs-gcn" << "regress=none" << 2.66103;
        QTest::newRow("hs-gcn, harmonise=combat") << "hs-gcn" << "harmonise=combat" << 2.71959;
        QTest::newRow("linear, regress=covariates") << "linear" << "regress=covariates" << 1.73849;
        QTest::newRow("linear, connectivity=tangent") << "linear" << "connectivity=tangent" << 2.11248;
        QTest::newRow("pca, regress=none") << "pca" << "regress=none" << 0.107817;
        QTest::newRow("covariates, regress=none") << "covariates" << "regress=none" << 0.0202151;
    }

    void resultsAreThoseOfThisVersion() {
        QFETCH(QString, method);
        QFETCH(QString, setting);
        QFETCH(double, meanSquare);
        const StudyPlan plan{
            .methods = {method.toStdString()},
            .overrides = {{"epochs", "3"},
                          {setting.section('=', 0, 0).toStdString(), setting.section('=', 1).toStdString()}},
            .repeats = 1,
            .rivals = false};
        MemoryStore store;
        const Matrix scores =
            runStudy(demoCohort({.subjects = 48, .regions = 12}), plan, store, {})->methods[0].outcomes[0]->groupScores;
        // Processors round differently.
        const double found = scores.array().square().mean();
        QVERIFY2(std::abs(found / meanSquare - 1) < 2e-3, qPrintable(QString::number(found)));
    }

    void weightsEnterByTheirSquareRoots() {
        const auto scoresOf = [](const auto& weightOf, const char* connectivity) {
            Cohort cohort = demoCohort({.subjects = 48, .regions = 12});
            cohort.correlations = false;
            for (Subject& subject : cohort.subjects) {
                subject.observation.scan =
                    std::make_shared<const Scan>(Scan{subject.connectivity().unaryExpr(weightOf)});
            }
            MemoryStore store;
            const StudyPlan plan{
                .methods = {"linear"}, .overrides = {{"connectivity", connectivity}}, .repeats = 1, .rivals = false};
            return runStudy(cohort, plan, store, {})->methods[0].outcomes[0]->groupScores;
        };
        const auto signedValue = [](float r) { return r - 0.2F; };
        const auto root = [](float r) { return 1 + r; };
        const auto weight = [](float r) { return (1 + r) * (1 + r); };
        QVERIFY(scoresOf(weight, "log").isApprox(scoresOf(root, "correlation"), 1e-3F));
        QCOMPARE(scoresOf(signedValue, "log"), scoresOf(signedValue, "correlation"));
        QVERIFY(!scoresOf(weight, "correlation").isApprox(scoresOf(root, "correlation"), 1e-3F));
    }
};

COHORTEX_TEST(NumericsTest)

}  // namespace cohortex::test

#include "numerics_test.moc"
