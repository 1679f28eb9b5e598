#include "engine/analysis/study/nested_search.h"
#include "engine/cohort/demo.h"
#include "engine/store/record_codec.h"
#include "tests/support/test_registry.h"

namespace cohortex {

/// Compares fitted models as they are stored, byte for byte.
class LeakageTest : public QObject {
    Q_OBJECT

    static std::string fitted(const Cohort& cohort, const Split& split, const Method& method, const StudyPlan& plan) {
        const Roster roster = makeRoster(cohort);
        const auto [fit, tuned] = TrainingSide(cohort, roster, split.train)
                                      .fit(method, method.resolve(plan.overrides), searchGrid(plan, method), true, {});
        return fmt::format("{} {}", fit.summary.validationAuc, encodeRecord(fit.model->record()));
    }

    static Cohort withOtherPeople(Cohort cohort, const std::vector<int>& subjects) {
        const Cohort others = demoCohort({.subjects = cohort.size(), .regions = cohort.regionCount(), .seed = 2});
        for (const int subject : subjects) {
            cohort.subjects[subject].group ^= 1;
            cohort.subjects[subject].observation = others.subjects[subject].observation;
            cohort.subjects[subject].observation.covariates.age = 90;
        }
        return cohort;
    }

private slots:
    void testSubjectsDoNotTouchTheModel_data() {
        QTest::addColumn<QString>("name");
        for (const Method& method : methodTable()) {
            QTest::newRow(method.name.c_str()) << QString::fromStdString(method.name);
        }
    }

    void testSubjectsDoNotTouchTheModel() {
        QFETCH(QString, name);
        const Method& method = findMethod(name.toStdString());
        const Cohort cohort = demoCohort({.subjects = 40, .regions = 12});
        const Split split = makeSplits(makeRoster(cohort), {}).front();
        const StudyPlan plain{.overrides = {{"stopping", "validation"}, {"members", "2"}}};
        const StudyPlan elaborate{
            .overrides = {{"epochs", "2"}, {"members", "1"}, {"harmonise", "combat"}, {"regress", "covariates"}},
            .tune = true,
            .search = {parseAxis("order=1,2"), parseAxis("dimension=2,4")}};
        for (const StudyPlan& plan : {plain, elaborate}) {
            const std::string model = fitted(cohort, split, method, plan);
            QVERIFY(fitted(withOtherPeople(cohort, split.test), split, method, plan) == model);
            QVERIFY(fitted(withOtherPeople(cohort, {split.train.front()}), split, method, plan) != model);
        }
    }
};

COHORTEX_TEST(LeakageTest)

}  // namespace cohortex

#include "leakage_test.moc"
