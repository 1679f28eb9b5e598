#include "engine/model/method.h"

#include "engine/cohort/demo.h"
#include "engine/model/classification.h"
#include "engine/model/inner_folds.h"
#include "tests/support/test_registry.h"

#include <numeric>

using namespace cohortex;

namespace {

std::vector<int> subjectRange(int first, int end) {
    std::vector<int> subjects(end - first);
    std::iota(subjects.begin(), subjects.end(), first);
    return subjects;
}

}  // namespace

class MethodTest : public QObject {
    Q_OBJECT

    Cohort cohort_ = demoCohort({.subjects = 100, .regions = 24});

    TrainingSet training() const { return makeTrainingSet(cohort_, subjectRange(0, 60)); }
    Sample unseen() const { return makeSample(cohort_, subjectRange(60, 100)); }

    Fit fit(const std::string& name, const Settings& overrides = {}, const FitContext& context = {}) const {
        const Method& method = findMethod(name);
        return method.fit(training(), method.resolve(overrides), context);
    }

    static void addEveryMethod() {
        QTest::addColumn<QString>("name");
        for (const Method& method : methodTable()) {
            QTest::newRow(method.name.c_str()) << QString::fromStdString(method.name);
        }
    }

private slots:
    void cleanup() { setThreadCount(0); }

    void scoresDependOnNothingButThePerson_data() { addEveryMethod(); }

    void scoresDependOnNothingButThePerson() {
        const std::string name = QTest::currentDataTag();
        const Settings overrides{{"epochs", "4"}, {"batch", "25"}, {"harmonise", "combat"}, {"regress", "covariates"}};
        const ModelPtr model = fit(name, overrides).model;
        const Scores scores = model->score(unseen(), {});

        const Scores alone = model->score(makeSample(cohort_, subjectRange(99, 100)), {});
        QVERIFY(alone.groups.row(0).isApprox(scores.groups.row(39), 1e-4F));

        const ModelPtr restored = findMethod(name).restore(model->record());
        QVERIFY(restored->score(unseen(), {}).groups == scores.groups);
        QVERIFY(restored->similarityToTraining(unseen(), {}) == model->similarityToTraining(unseen(), {}));
        const Observation& person = cohort_.subjects.back().observation;
        QVERIFY(restored->regionEmbedding(person) == model->regionEmbedding(person));

        setThreadCount(1);
        QVERIFY(fit(name, overrides).model->score(unseen(), {}).pairs == scores.pairs);
    }

    void cancellingStopsTheFit_data() { addEveryMethod(); }

    void cancellingStopsTheFit() {
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, fit(QTest::currentDataTag(), {}, {.job = {source.get_token()}}));
    }

    void everyLossLearnsThePlantedDifference() {
        std::vector<int> groups;
        for (const int subject : subjectRange(60, 100)) {
            groups.push_back(cohort_.subjects[subject].group);
        }
        for (const std::string& loss : findParameter("loss").choices) {
            QCOMPARE_GT(evidenceAuc(fit("hs-gcn", {{"loss", loss}}).model->score(unseen(), {}).groups, groups), 0.7);
        }
    }

    void theGraphParametersTakeEffect() {
        const Matrix usual = fit("hs-gcn").model->score(unseen(), {}).groups;
        for (const Settings& change :
             {Settings{{"walk-length", "30"}}, Settings{{"window", "9"}}, Settings{{"order", "5"}}}) {
            QVERIFY(!fit("hs-gcn", change).model->score(unseen(), {}).groups.isApprox(usual, 1e-3F));
        }
    }

    void theWalksAreAllThatPartsTheTwoNetworks() {
        // A window of 1 sees only neighbours, so it adds no edge.
        const Fit walked = fit("hs-gcn", {{"window", "1"}});
        QCOMPARE(walked.summary.addedEdges, 0);
        QVERIFY(walked.model->score(unseen(), {}).pairs == fit("s-gcn").model->score(unseen(), {}).pairs);
    }

    void fixedEpochsHoldNobodyOut() {
        const FitSummary fixed = fit("hs-gcn", {{"epochs", "7"}}).summary;
        QCOMPARE(fixed.history.size(), 7);
        QVERIFY(std::isnan(fixed.validationAuc));
        QCOMPARE_GT(fit("hs-gcn").summary.validationAuc, 0.6);
    }

    void innerFoldsKeepUnitsWhole() {
        TrainingSet paired = training();
        for (int subject = 0; subject < paired.size(); ++subject) {
            paired.units[subject] = subject % 30;
        }
        std::vector<int> timesHeldOut(paired.size());
        for (const InnerFold& fold : innerFolds(paired, Random(4))) {
            for (const int subject : fold.heldOut) {
                ++timesHeldOut[subject];
                QVERIFY(std::ranges::binary_search(fold.heldOut, (subject + 30) % 60));
            }
        }
        QCOMPARE(std::ranges::count(timesHeldOut, 1), 60);
    }

    void theRulesWeighNeighboursAsThePapersDo() {
        const Matrix similarity{{5, -9, 1, 2, 0.5}};
        const std::vector<int> groups{0, 0, 1, 1, 1};
        QCOMPARE(groupEvidence(similarity, groups, 2, Rule::Vote)(0, 0), (5 - 3.5F) / 5);
        QCOMPARE(groupEvidence(similarity, groups, 2, Rule::Nearest)(0, 1), 1 / 3.0F);
        QCOMPARE(groupEvidence(similarity, groups, 2, Rule::GroupMean)(0, 1), 3.5F / 3 + 2);
    }

    void aMistypedSettingIsExplained() {
        const auto complaint = [](const char* name, const char* value) {
            try {
                Settings().set(name, value);
            } catch (const UsageError& error) {
                return QString(error.what());
            }
            return QString();
        };
        QVERIFY(complaint("walklength", "60").contains("'walk-length'"));
        QVERIFY(complaint("order", "2.5").contains("whole number from 1 to 10"));
        QVERIFY(complaint("loss", "hing").contains("hinge"));
    }
};

COHORTEX_TEST(MethodTest)
#include "method_test.moc"
