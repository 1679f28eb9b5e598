#include "engine/model/method.h"

#include "engine/cohort/demo.h"
#include "engine/model/classification.h"
#include "engine/model/inner_folds.h"
#include "engine/model/network/stopping.h"
#include "tests/support/matrices.h"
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
            if (method.suits(Predicts::Groups)) {
                QTest::newRow(method.name.c_str()) << QString::fromStdString(method.name);
            }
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

        const Observation& person = cohort_.subjects.back().observation;
        QVERIFY(restored->regionEmbedding(person) == model->regionEmbedding(person));

        setThreadCount(1);
        QVERIFY(fit(name, overrides).model->score(unseen(), {}).pairs() == scores.pairs());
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

    void plainlyDifferentGroupsAreAllNamed_data() {
        QTest::addColumn<Matrix>("shifts");  // Groups x three blocks of regions.
        QTest::newRow("one far from the others") << Matrix{{0.5F, 0, 0}, {0, 0.08F, 0}, {0, 0, 0.08F}};
        QTest::newRow("one between the others") << Matrix{{0, 0, 0}, {0.15F, 0, 0}, {0.3F, 0, 0}};
        QTest::newRow("five") << Matrix{{0, 0, 0}, {0.2F, 0, 0}, {0, 0.2F, 0}, {0, 0, 0.2F}, {0.2F, 0.2F, 0.2F}};
    }

    void plainlyDifferentGroupsAreAllNamed() {
        QFETCH(Matrix, shifts);
        Cohort cohort = cohort_;
        cohort.groups.resize(shifts.rows());
        Random random(8);
        for (int index = 0; Subject & subject : cohort.subjects) {
            subject.group = index++ % cohort.groupCount();
            const Matrix noise = 0.02F * test::normalMatrix(24, 24, random);
            Scan scan{noise + noise.transpose()};
            for (int block = 0; block < 3; ++block) {
                scan.connectivity.block(8 * block, 8 * block, 8, 8).array() += shifts(subject.group, block);
            }
            scan.connectivity.diagonal().setOnes();
            subject.observation.scan = std::make_shared<const Scan>(scan);
        }
        const Method& method = findMethod("hs-gcn");
        const Scores scores = method.fit(makeTrainingSet(cohort, subjectRange(0, 60)), method.resolve({}), {})
                                  .model->score(makeSample(cohort, subjectRange(60, 100)), {});
        const auto right = std::ranges::count_if(subjectRange(60, 100), [&](int subject) {
            return scores.predicted[subject - 60] == cohort.subjects[subject].group;
        });
        QCOMPARE_GE(right, 38);
    }

    void sharedProductsChangeNoScore() {
        Cohort cohort = cohort_;
        for (const auto& [subject, region] : {std::pair(3, 5), {4, 5}, {9, 0}, {70, 5}, {71, 20}}) {
            Scan scan = *cohort.subjects[subject].observation.scan;
            scan.connectivity.row(region).setConstant(NAN);
            scan.connectivity.col(region).setConstant(NAN);
            scan.connectivity(region, region) = 1;
            cohort.subjects[subject].observation.scan = std::make_shared<const Scan>(scan);
        }
        const Method& method = findMethod("linear");
        const Sample sample = makeSample(cohort, subjectRange(60, 100));
        for (const char* scaling : {"centred", "none"}) {
            const Settings settings = method.resolve({{"scaling", scaling}, {"regularisation", "0.5"}});
            TrainingSet training = makeTrainingSet(cohort, subjectRange(0, 60));
            const ModelPtr shared = method.fit(training, settings, {}).model;
            training.products = nullptr;
            const Matrix expected = method.fit(training, settings, {}).model->score(sample, {}).groups;
            QCOMPARE_LT(test::relativeError(shared->score(sample, {}).groups, expected), 2e-3F);
            QCOMPARE_LT(test::relativeError(method.restore(shared->record())->score(sample, {}).groups, expected),
                        2e-3F);
        }
    }

    void aScanKeepsItsLogarithmAndItsCopyDoesNot() {
        fit("hs-gcn");
        const Scan& scan = *cohort_.subjects[0].observation.scan;
        const auto anew = [] { return RowVector(); };
        QCOMPARE(scan.logarithm.get(0.5F, anew)->size(), 24 * 25 / 2);
        QCOMPARE(Scan(scan).logarithm.get(0.5F, anew)->size(), 0);
    }

    void aLossThatHasNotFallenHasNotSettled() {
        std::vector<EpochReport> history(600, {.loss = 1});
        QVERIFY(!lossHasSettled(history, 1));
        std::fill(history.begin() + 300, history.end(), EpochReport{.loss = 0.1});
        QVERIFY(lossHasSettled(history, 1));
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
        QVERIFY(walked.model->score(unseen(), {}).pairs() == fit("s-gcn").model->score(unseen(), {}).pairs());
    }

    void fixedEpochsHoldNobodyOut() {
        const FitSummary fixed = fit("hs-gcn", {{"epochs", "7"}}).summary;
        QCOMPARE(fixed.history.size(), 7);
        QVERIFY(std::isnan(fixed.validationMetric));
        QCOMPARE_GT(fit("hs-gcn").summary.validationMetric, 0.6);
    }

    void innerFoldsKeepUnitsWhole() {
        TrainingSet paired = training();
        for (int subject = 0; subject < paired.size(); ++subject) {
            paired.units[subject] = subject % 30;
        }
        std::vector<int> timesHeldOut(paired.size());
        for (const Split& fold : innerFolds(paired, Random(4))) {
            for (const int subject : fold.test) {
                ++timesHeldOut[subject];
                QVERIFY(std::ranges::binary_search(fold.test, (subject + 30) % 60));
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
