#include "engine/analysis/study/nested_search.h"
#include "engine/cohort/choices.h"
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
        return fmt::format("{} {}", fit.summary.validationMetric, encodeRecord(fit.model->record()));
    }

    static Cohort withOtherPeople(Cohort cohort, const std::vector<int>& subjects) {
        const Cohort others = demoCohort({.subjects = cohort.size(), .regions = cohort.regionCount(), .seed = 2});
        for (const int subject : subjects) {
            cohort.subjects[subject].group ^= 1;
            cohort.subjects[subject].observation = others.subjects[subject].observation;
            cohort.subjects[subject].observation.covariates.set(kAge, 90.0);
            cohort.subjects[subject].attributes.back() = "160";
        }
        // That moves the median, and with it the halves of those who did not change.
        return cohort.hasContinuousTarget() ? applyChoices(cohort, {}) : cohort;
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
        const Cohort grouped = demoCohort({.subjects = 40, .regions = 12});
        const Cohort scored = applyChoices(grouped, {{.labelColumn = "memory", .kind = LabelKind::Score}});
        const StudyPlan plain{.overrides = {{"stopping", "validation"}, {"members", "2"}}};
        const StudyPlan adjusted{.overrides = plain.overrides.changedBy(
                                     {{"harmonise", "combat"}, {"regress", "covariates"}, {kTrainingShare, "0.99"}})};
        const StudyPlan elaborate{
            .overrides = {{"epochs", "2"}, {"members", "1"}, {"harmonise", "combat"}, {"regress", "covariates"}},
            .tune = true,
            .search = {parseAxis("order=1,2"), parseAxis("dimension=2,4")}};
        for (const Cohort& cohort : {grouped, scored}) {
            const Split split = makeSplits(makeRoster(cohort), {}).front();
            for (const StudyPlan& plan : method.suits(cohort.hasContinuousTarget())
                                             ? std::vector{plain, adjusted, elaborate}
                                             : std::vector<StudyPlan>()) {
                const std::string model = fitted(cohort, split, method, plan);
                QVERIFY(fitted(withOtherPeople(cohort, split.test), split, method, plan) == model);
                QVERIFY(fitted(withOtherPeople(cohort, {split.train.front()}), split, method, plan) != model);
            }
        }
    }

    void scansHaveNoSayInBalancingAndThoseLeftOutNoneInTheModel() {
        const Choices balancing{.selection = {.balance = {"age,sex"}}};
        const Cohort cohort = demoCohort({.subjects = 80, .regions = 12});
        const Cohort matched = applyChoices(cohort, balancing);
        QVERIFY(matched.size() < cohort.size());
        const Split split = makeSplits(makeRoster(matched), {}).front();
        Cohort changed = demoCohort({.subjects = 80, .regions = 12, .seed = 2});
        for (int index = 0; index < cohort.size(); ++index) {
            const bool trains = std::ranges::any_of(
                split.train, [&](int one) { return matched.subjects[one].id == cohort.subjects[index].id; });
            const auto scan = (trains ? cohort : changed).subjects[index].observation.scan;
            changed.subjects[index] = cohort.subjects[index];
            changed.subjects[index].observation.scan = scan;
        }
        const Cohort again = applyChoices(changed, balancing);
        QCOMPARE(convertAll(again.subjects, &Subject::id), convertAll(matched.subjects, &Subject::id));
        QVERIFY(fitted(again, split, methodTable().front(), {}) == fitted(matched, split, methodTable().front(), {}));
    }
};

COHORTEX_TEST(LeakageTest)

}  // namespace cohortex

#include "leakage_test.moc"
