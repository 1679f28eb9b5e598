#include "engine/analysis/study/study_cost.h"
#include "engine/cohort/demo.h"
#include "engine/core/forecast.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

namespace cohortex {

class StudyPlanTest : public QObject {
    Q_OBJECT

private slots:
    void rangesIncludeTheirEnds() {
        QCOMPARE(parseAxis("order=1:3").values, (Cell{"1", "2", "3"}));
        QCOMPARE(parseAxis("walk-length=30:55:10").values, (Cell{"30", "40", "50"}));
        QCOMPARE(parseAxis("dropout=0:0.3:0.1").values, (Cell{"0", "0.1", "0.2", "0.3"}));
        QCOMPARE(parseAxis("window=4, 1:2, 4.0").values, (Cell{"4", "1", "2"}));
        QCOMPARE(parseAxis("loss=Hinge,global").values, (Cell{"hinge", "global"}));
    }

    void wrongAxesAreRefusedWithTheCause() {
        VERIFY_REFUSED(parseAxis("windw=1:3"), "'window'");
        VERIFY_REFUSED(parseAxis("order"), "NAME=VALUES");
        VERIFY_REFUSED(parseAxis("order=0:3"), "from 1 to");
        VERIFY_REFUSED(parseAxis("order=3:1"), "rising");
        VERIFY_REFUSED(parseAxis("order=1:3:0"), "not a range");
        VERIFY_REFUSED(parseAxis("dropout=0:0.5"), "smaller step");
        VERIFY_REFUSED(parseAxis("dropout=0:0.5:1e-12"), "10000 cells");
        VERIFY_REFUSED(checkPlan({.axes = {parseAxis("order=1"), parseAxis("order=2")}}), "twice");
        VERIFY_REFUSED(checkPlan({.axes = {parseAxis("epochs=1:200"), parseAxis("batch=1:200")}}), "40000 cells");
    }

    void aPlanSurvivesItsRecord() {
        const StudyPlan plan{{"pca", "linear"},
                             {{"window", "7"}},
                             SplitScheme::KFold,
                             3,
                             0.25,
                             4,
                             ~0ULL - 5,
                             true,
                             9,
                             {parseAxis("order=1:2")},
                             {parseAxis("dimension=5,10")},
                             false};
        QVERIFY(fromRecord<StudyPlan>(toRecord(plan)) == plan);
    }

    void theEstimateCountsEachDistinctFit() {
        const Cohort cohort = demoCohort({.subjects = 20, .regions = 10});
        StudyPlan plan{.methods = {"hs-gcn", "s-gcn"}, .repeats = 5, .axes = {parseAxis("window=1:4")}};
        const StudyCost few = estimateStudy(cohort, plan);
        QCOMPARE(few.fits, 25.0);
        plan.axes.push_back(parseAxis("order=1:8"));
        const StudyCost many = estimateStudy(cohort, plan);
        QVERIFY(many.seconds > 2 * few.seconds);
        QCOMPARE(durationText(600), "10 minutes");
    }
};

COHORTEX_TEST(StudyPlanTest)

}  // namespace cohortex

#include "study_plan_test.moc"
