#include "engine/analysis/prediction/assessment.h"
#include "engine/cohort/demo.h"
#include "engine/core/random.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <algorithm>
#include <cmath>

namespace cohortex {

class PredictionTest : public QObject {
    Q_OBJECT

    Cohort training_;
    Cohort newcomers_;
    Predictor predictor_;

    QString cautionsAfter(const std::function<void(Scan&)>& change) const {
        Cohort one = newcomers_;
        one.subjects.resize(1);
        auto scan = std::make_shared<Scan>(*one.subjects[0].observation.scan);
        change(*scan);
        one.subjects[0].observation.scan = scan;
        return QString::fromStdString(assess(predictor_, one, {})[0].cautions(predictor_));
    }

private slots:
    void initTestCase() {
        newcomers_ = training_ = demoCohort({.subjects = 500, .regions = 30});
        training_.subjects.resize(120);
        newcomers_.subjects.erase(newcomers_.subjects.begin(), newcomers_.subjects.begin() + training_.size());
        predictor_ = trainPredictor(training_, {}, {});
    }

    void calibrationRecoversTheTrueCurve() {
        Random random(1);
        Matrix scores(4000, 2);
        std::vector<int> groups(scores.rows());
        for (int subject = 0; subject < scores.rows(); ++subject) {
            const double logit = 1.5 * random.normal() - 1;
            groups[subject] = random.uniform() < 1 / (1 + std::exp(-logit)) ? 1 : 0;
            scores.row(subject) << -(100 * logit + 7), 100 * logit + 7;
        }
        const Calibration calibration = fitCalibration(scores, groups);
        QVERIFY(std::abs(calibration.probabilities(RowVector{{-7, 7}})[1] - 0.5) < 0.03);
        QVERIFY(std::abs(calibration.probabilities(RowVector{{193, -193}})[1] - 1 / (1 + std::exp(2))) < 0.03);
    }

    void aScoreThatPointsTheWrongWayGivesTheGroupsShares() {
        const Matrix scores{{-1, 1}, {-2, 2}, {-1, 1}, {-3, 3}, {-2, 2}, {-1, 1}, {1, -1}, {2, -2}};
        const Calibration calibration = fitCalibration(scores, {0, 0, 0, 0, 0, 0, 1, 1});
        QCOMPARE(calibration.slopes, std::vector({0.0, 0.0}));
        QVERIFY(std::abs(calibration.probabilities(RowVector{{-9, 9}})[1] - 0.25) < 0.05);
    }

    void probabilitiesComeTrueForNewPeople() {
        const std::vector<Assessment> assessments = assess(predictor_, newcomers_, {});
        double promised = 0;
        double right = 0;
        double nearestAlike = 0;
        double flagged = 0;
        for (int subject = 0; const Assessment& one : assessments) {
            const int group = newcomers_.subjects[subject++].group;
            promised += one.probabilities[one.likeliestGroup] / assessments.size();
            right += (one.likeliestGroup == group ? 1.0 : 0) / assessments.size();
            nearestAlike += (predictor_.knownGroups[one.neighbours[0].known] == group ? 1.0 : 0) / assessments.size();
            flagged += (one.cautions(predictor_).empty() ? 0 : 1.0) / assessments.size();
        }
        QVERIFY(right > 0.65);
        QVERIFY2(std::abs(promised - right) < 0.07, qPrintable(QString("%1, %2").arg(promised).arg(right)));
        QVERIFY(nearestAlike > 0.6);
        QVERIFY(flagged < 0.02);
    }

    void flagsScansUnlikeTheTrainingScans() {
        QCOMPARE(cautionsAfter([](Scan&) {}), "");
        QVERIFY(cautionsAfter([](Scan& scan) { scan.connectivity.reverseInPlace(); }).contains("order of its regions"));
        QVERIFY(cautionsAfter([](Scan& scan) {
                    scan.connectivity = 0.3F * scan.connectivity.array() + 0.7F;
                }).contains("as far from"));
        QVERIFY(cautionsAfter([](Scan& scan) { scan.timePoints = 30; }).contains("30 time points"));
        QVERIFY(cautionsAfter([](Scan& scan) {
                    scan.connectivity.topRightCorner(15, 15).setConstant(NAN);
                    scan.connectivity.bottomLeftCorner(15, 15).setConstant(NAN);
                }).contains("52% of its connections are missing"));
    }

    void recognisesATrainingScan() {
        const auto known = [this](Scan& scan) { scan = *training_.subjects[17].observation.scan; };
        QVERIFY(cautionsAfter(known).contains("trained on this very scan (sim-018)"));
    }

    void refusesOtherRegionsAndTooFewPeople() {
        VERIFY_REFUSED(assess(predictor_, demoCohort({.subjects = 2, .regions = 20}), {}), "have 20 regions");
        VERIFY_REFUSED(trainPredictor(demoCohort({.subjects = 8, .regions = 20}), {}, {}), "needs 5 people");
    }
};

COHORTEX_TEST(PredictionTest)

}  // namespace cohortex

#include "prediction_test.moc"
