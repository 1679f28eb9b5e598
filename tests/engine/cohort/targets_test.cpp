#include "engine/cohort/recipe_options.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/variables.h"
#include "tests/support/confounded_cohort.h"
#include "tests/support/failure.h"
#include "tests/support/recipes.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex {

class TargetsTest : public QObject {
    Q_OBJECT

    Cohort cohort_ = test::confoundedCohort({.people = 120, .sites = 2, .ageGap = 1});

    static Cohort chosen(const Cohort& cohort, const Texts& words) {
        const Recipe recipe = test::recipeOf(words);
        return applyChoices(cohort, {recipe.target, recipe.selection});
    }

private slots:
    void aScoreIsReadOrCut() {
        const Cohort scored = chosen(cohort_, {"--target", "age"});
        QCOMPARE(targetScores(scored).front(), cohort_.subjects.front().observation.number(kAge));
        QVERIFY(std::isnan(scored.subjects.front().observation.number(kAge)));
        QVERIFY(
            applyChoices(cohort_, {{.labelColumn = "age", .kind = LabelKind::WhicheverFits}}).hasContinuousTarget());
        QVERIFY(
            !applyChoices(cohort_, {{.labelColumn = "site", .kind = LabelKind::WhicheverFits}}).hasContinuousTarget());

        const Cohort cut = chosen(cohort_, {"--target", "age", "--cut", "45"});
        QVERIFY(!cut.hasContinuousTarget());
        QCOMPARE(cut.groups, Texts({"below 45", "45 or more"}));
        QCOMPARE(cut.groupSizes()[1],
                 std::ranges::count_if(targetScores(scored), [](double age) { return age >= 45; }));
        QVERIFY(restoreRecipe(recipeRecord(cut.recipe)) == cut.recipe);
        QCOMPARE(chosen(scored, {"--cut", "45"}).groupSizes(), cut.groupSizes());
    }

    void codesAndBlanksAreNoScores() {
        Cohort cohort = cohort_;
        cohort.subjects[0].attributes[3] = "999";
        cohort.subjects[1].attributes[3] = "";
        cohort.subjects[2].attributes[3] = "-9";
        QCOMPARE(chosen(cohort, {"--target", "severity"}).size(), cohort.size() - 3);
        cohort.subjects[3].attributes[3] = "<5";
        VERIFY_REFUSED(chosen(cohort, {"--target", "severity"}), "holds '<5'");
    }

    void codesAndWordsLeaveACovariateAQuantity() {
        Cohort cohort = cohort_;
        cohort.subjects[0].attributes[3] = "999";
        cohort.subjects[1].attributes[3] = ">40";
        const Cohort adjusted = chosen(cohort, {"--covariate", "severity"});
        for (const Variable& severity : {covariateVariables(adjusted).back(), findVariable(cohort, "severity")}) {
            QVERIFY(severity.isQuantity() && !severity.isKnown(0) && !severity.isKnown(1) && severity.isKnown(2));
        }
        QCOMPARE(adjusted.notes.back().mentions.cells, Texts({"999", ">40"}));
    }

    void datesAreQuantities() {
        Cohort cohort = cohort_;
        for (int index = 0; index < cohort.size(); ++index) {
            cohort.subjects[index].attributes[3] = fmt::format("{}-01-02", 1970 + index);
        }
        QCOMPARE(chosen(cohort, {"--covariate", "severity"}).subjects[1].observation.number({Role::Column, "severity"}),
                 366.0);
    }

    void wrongChoicesAreRefused() {
        VERIFY_REFUSED(chosen(cohort_, {"--label", "severity"}), "--target");
        VERIFY_REFUSED(chosen(cohort_, {"--label", "group", "--target", "age"}), "one of the two");
        VERIFY_REFUSED(chosen(cohort_, {"--target", "age", "--cut", "-3"}), "leaves one group empty");
        VERIFY_REFUSED(chosen(cohort_, {"--balance", "agee"}), "'age'");
        VERIFY_REFUSED(chosen(test::confoundedCohort({.people = 40, .siteBias = 0.5}), {"--balance", "site"}),
                       "hardly overlap");
    }

    void balancingMatchesClassesExactlyAndMeasuresClosely() {
        const Cohort matched = chosen(cohort_, {"--balance", "age,site"});
        std::map<std::string, int> surplus;
        double ageGap = 0;
        for (const Subject& subject : matched.subjects) {
            surplus[subject.site()] += 2 * subject.group - 1;
            ageGap += (2 * subject.group - 1) * subject.observation.number(kAge) / (matched.size() / 2.0);
        }
        QVERIFY(matched.size() > 50 && surplus["S0"] == 0 && surplus["S1"] == 0);
        QVERIFY(std::abs(ageGap) < 1);
        QCOMPARE(matched.size() + std::ssize(matched.excluded), cohort_.size());
    }

    void theRecipeOfALaterChoiceGivesTheSamePeople() {
        const Cohort matched = chosen(cohort_, {"--balance", "age"});
        QCOMPARE(applyChoices(matched, {}).size(), matched.size());
        const Cohort narrowed = chosen(matched, {"--where", "site=S0"});
        const Cohort again = applyChoices(cohort_, {narrowed.recipe.target, narrowed.recipe.selection});
        QCOMPARE(convertAll(again.subjects, &Subject::id), convertAll(narrowed.subjects, &Subject::id));
    }
};

COHORTEX_TEST(TargetsTest)

}  // namespace cohortex

#include "targets_test.moc"
