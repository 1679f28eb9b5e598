#include "engine/analysis/prediction/privacy.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/ambiguity.h"
#include "engine/store/models/saved_model.h"
#include "engine/store/tables/validation_tables.h"
#include "tests/support/confounded_cohort.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QTest>
#include <numeric>

namespace cohortex {

class ValidationTest : public QObject {
    Q_OBJECT

    Cohort first_ = cohortOf(1);
    Cohort second_ = cohortOf(2);
    SavedModel model_ = trainModel(first_, {}, {});

    static Cohort cohortOf(std::uint64_t seed) {
        Cohort cohort = test::confoundedCohort({.people = 120, .effect = 1.5, .seed = seed});
        cohort.simulated = false;
        return cohort;
    }

    static Validation validated(const SavedModel& model, const Cohort& cohort, const Correspondence& answers = {}) {
        return validatePredictor(sharedForm(model.predictor, {}), conformedTo(model, cohort, {}, {}), answers, {});
    }

    double auc(const Cohort& cohort, const Correspondence& answers = {}) const {
        return validated(model_, cohort, answers).study->methods[0].summary.metrics[Metric::SubjectAuc].mean;
    }

    int tested(const Cohort& cohort, const Correspondence& answers = {}) const {
        return validated(model_, cohort, answers).study->roster->size();
    }

private slots:
    void regionsAreAlignedByName() {
        std::vector<int> order(second_.regionCount());
        std::iota(order.rbegin(), order.rend(), 0);
        Cohort reversed = second_;
        reversed.atlas =
            std::make_shared<const Atlas>(Atlas{"", {second_.atlas->regions.rbegin(), second_.atlas->regions.rend()}});
        for (Subject& subject : reversed.subjects) {
            subject.observation.scan = std::make_shared<const Scan>(rearrangedScan(*subject.observation.scan, order));
        }
        QVERIFY(auc(second_) > 0.75);
        QCOMPARE(auc(reversed), auc(second_));
        dropRegions(reversed, {0}, "asked");
        VERIFY_REFUSED(auc(reversed), "they lack");
    }

    void groupsAreMatchedByNameOrAskedFor() {
        const Cohort otherPositive = applyChoices(second_, {{.positive = "control"}});
        QCOMPARE(auc(otherPositive), auc(second_));
        QCOMPARE(auc(otherPositive, {.positive = "control"}), auc(second_));
        Cohort coded = second_;
        coded.groups = {"2", "1"};
        VERIFY_REFUSED(auc(coded), "--positive 1");
        QCOMPARE(auc(coded, {.positive = "1"}), auc(second_));
    }

    void trainingSubjectsAreFoundByScanIdOrFamily() {
        Cohort mixed = second_;
        mixed.subjects[0].observation = first_.subjects[10].observation;
        mixed.subjects[1].unit = mixed.subjects[0].unit;
        mixed.subjects[2].identity.person.name = "sub-" + first_.subjects[2].id + "_ses-2";
        QCOMPARE(tested(mixed), mixed.size() - 3);
        VERIFY_REFUSED(tested(first_), "of 120 of");
    }

    void namesakesAreLeftOutUnlessTheyAreSaidToBeOthers() {
        Cohort namesakes = second_;
        for (int index = 0; index < namesakes.size(); ++index) {
            namesakes.subjects[index].identity.person.name = first_.subjects[index].id;
        }
        VERIFY_REFUSED(tested(namesakes), "--same-ids other-people");
        QCOMPARE(tested(namesakes, {.sameIdsAreOthers = true}), namesakes.size());
        for (int index = 0; index < namesakes.size(); ++index) {
            namesakes.subjects[index].identity.person.name =
                index < 100 ? first_.subjects[index].id : second_.subjects[index].id;
        }
        QCOMPARE(tested(namesakes), 20);
    }

    void everyShareOfTrainingScansIsLeftOut() {
        for (const int own : {1, 30, 60, 90, 110}) {
            Cohort mixed = second_;
            for (int index = 0; index < own; ++index) {
                // Under new names, and rounded as a spreadsheet does it.
                const Matrix rounded = (1000 * first_.subjects[index].connectivity().array()).round() / 1000;
                mixed.subjects[index].observation.scan = std::make_shared<const Scan>(Scan{rounded});
            }
            QCOMPARE(tested(mixed), mixed.size() - own);
        }
    }

    void aTrainingScanIsFoundThoughItHasChangedALittle() {
        Cohort mixed = second_;
        for (int index = 0; index < 40; ++index) {
            const Matrix changed =
                0.9F * first_.subjects[index].connectivity() + 0.1F * second_.subjects[index].connectivity();
            mixed.subjects[index].observation.scan = std::make_shared<const Scan>(Scan{changed});
        }
        QCOMPARE(tested(mixed), 80);
    }

    void aFollowUpWithChangedScoresIsLeftOut() {
        const Choices severity{{.labelColumn = "severity", .kind = LabelKind::Score}};
        Cohort later = second_;
        for (int index = 0; index < 40; ++index) {
            later.subjects[index].identity.person.name = first_.subjects[index].id;
            later.subjects[index].attributes[3] =
                fmt::format("{}", std::stod(first_.subjects[index].attributes[3]) - 8);
        }
        QCOMPARE(validated(trainModel(applyChoices(first_, severity), {}, {}), applyChoices(later, severity))
                     .study->roster->size(),
                 80);
    }

    void aModelCutsAScoreWhereItsOwnWasCut() {
        const SavedModel model = trainModel(
            applyChoices(first_, {{.labelColumn = "severity", .kind = LabelKind::Score, .cut = Threshold{20}}}), {},
            {});
        const Validation validation =
            validated(model, applyChoices(second_, {{.labelColumn = "severity", .kind = LabelKind::Score}}));
        QCOMPARE(validation.study->roster->target.positiveName(), "20 or more");
        QVERIFY(validation.study->answers.chance == Answer::Yes);
    }

    void predictedScoresAreCalibrated() {
        const Choices severity{{.labelColumn = "severity", .kind = LabelKind::Score}};
        const SavedModel model = trainModel(applyChoices(first_, severity), {}, {});
        const Validation validation = validated(model, applyChoices(second_, severity));
        QVERIFY(validation.study->methods[0].summary.metrics[Metric::R].low > 0.8);
        for (const CalibrationBin& bin : validation.calibration) {
            // Half a deviation of the score.
            QVERIFY2(std::abs(bin.predicted - bin.observed.mean) < 3,
                     qPrintable(QString("%1, %2").arg(bin.predicted).arg(bin.observed.mean)));
        }
        VERIFY_REFUSED(validated(model, second_), "Choose its score");
    }
};

COHORTEX_TEST(ValidationTest)

}  // namespace cohortex

#include "validation_test.moc"
