#include "engine/analysis/study/nested_search.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/several_measures.h"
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

    /// With a second measure of fewer regions.
    static Cohort withSecondMeasure(Cohort first, std::uint64_t seed) {
        Cohort second = demoCohort({.subjects = first.size(), .regions = 8, .seed = seed});
        for (int index = 0; index < first.size(); ++index) {
            first.subjects[index].identity.measure = {"first"};
            second.subjects[index].identity.measure = {"second"};
        }
        return joinMeasures({std::make_shared<const Cohort>(first), std::make_shared<const Cohort>(second)});
    }

private slots:
    void testSubjectsTouchNeitherAMeasuresModelNorItsWeight() {
        const Cohort grouped = demoCohort({.subjects = 40, .regions = 12});
        const Cohort scored = applyChoices(grouped, {{.labelColumn = "memory", .kind = LabelKind::Score}});
        const StudyPlan adjusted{.overrides = {{"epochs", "2"}, {"members", "1"}, {"regress", "covariates"}}};
        for (const auto& [single, name] : {std::pair(grouped, "hs-gcn"),
                                           {grouped, "linear"},
                                           {grouped, "pca"},
                                           {scored, "hs-gcn"},
                                           {scored, "cpm"}}) {
            const Method& method = findMethod(name);
            const Cohort cohort = withSecondMeasure(single, 3);
            const Split split = makeSplits(makeRoster(cohort), {}).front();
            const Cohort strangers = withSecondMeasure(single, 4);
            const auto withOtherSecondScans = [&](Cohort changed, const std::vector<int>& subjects) {
                for (const int subject : subjects) {
                    changed.subjects[subject].otherScans = strangers.subjects[subject].otherScans;
                }
                return changed;
            };
            const Cohort otherTest =
                withOtherSecondScans(withSecondMeasure(withOtherPeople(single, split.test), 3), split.test);
            for (const StudyPlan& plan : {StudyPlan(), adjusted}) {
                const std::string model = fitted(cohort, split, method, plan);
                QVERIFY(fitted(otherTest, split, method, plan) == model);
                QVERIFY(fitted(withOtherSecondScans(cohort, {split.train.front()}), split, method, plan) != model);
            }
        }
    }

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
            for (const StudyPlan& plan : method.suits(TargetKind::of(cohort).predicts)
                                             ? std::vector{plain, adjusted, elaborate}
                                             : std::vector<StudyPlan>()) {
                const std::string model = fitted(cohort, split, method, plan);
                QVERIFY(fitted(withOtherPeople(cohort, split.test), split, method, plan) == model);
                QVERIFY(fitted(withOtherPeople(cohort, {split.train.front()}), split, method, plan) != model);
            }
        }
    }

    void neitherTestPeoplesVisitsNorLaterScansTouchTheModel() {
        const Cohort trial = demoCohort({.subjects = 40, .regions = 12, .trial = true});
        const Cohort strangers = demoCohort({.subjects = 60, .regions = 12, .seed = 2, .trial = true});
        const auto withOtherScans = [&](const std::function<bool(const Subject&)>& changes) {
            Cohort changed = trial;
            for (int scan = 0; scan < trial.size(); ++scan) {
                if (changes(trial.subjects[scan])) {
                    changed.subjects[scan].observation.scan = strangers.subjects.at(scan).observation.scan;
                }
            }
            return changed;
        };
        for (const VisitChoice& visits : {VisitChoice{.visit = "pre"}, {.change = "pre,post"}, {.visit = kAllVisits}}) {
            const auto chosen = [&](const Cohort& cohort) {
                return applyChoices(cohort, {.selection = {.visits = visits}});
            };
            const Cohort cohort = chosen(trial);
            const Split split = makeSplits(makeRoster(cohort), {}).front();
            const auto modelOf = [&](const Cohort& scans) {
                return fitted(chosen(scans), split, methodTable().front(), {});
            };
            const auto tested = convertAll(split.test, [&](int row) { return cohort.subjects[row].person(); });
            const std::string model = modelOf(trial);
            QVERIFY(modelOf(withOtherScans([&](const Subject& one) { return contains(tested, one.person()); })) ==
                    model);
            const Cohort otherLater =
                withOtherScans([](const Subject& one) { return one.identity.visit.name == "post"; });
            QCOMPARE(modelOf(otherLater) == model, visits.visit == "pre");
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
