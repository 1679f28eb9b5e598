#include "engine/model/measure_weights.h"

#include "engine/core/descriptives.h"
#include "tests/support/matrices.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class MeasureWeightsTest : public QObject {
    Q_OBJECT

    static TrainingSet twoGroups(int controls, int patients) {
        TrainingSet training{.groups = std::vector(controls, 0), .groupCount = 2};
        training.groups.resize(controls + patients, 1);
        return training;
    }

    static Matrix forAndAgainst(const Matrix& evidence) {
        Matrix scores(evidence.rows(), 2);
        scores << -evidence, evidence;
        return scores;
    }

    /// With unit noise, and the groups this far apart.
    static Matrix scoresOf(const TrainingSet& training, float separation, Random& random) {
        Matrix evidence = normalMatrix(static_cast<int>(training.groups.size()), 1, random);
        for (int subject = 0; const int group : training.groups) {
            evidence(subject++, 0) += separation * static_cast<float>(group);
        }
        return forAndAgainst(evidence);
    }

private slots:
    void manyPeopleGiveTheWeightsOfFishersDiscriminant() {
        for (const int controls : {10000, 2000}) {
            Random random(1);
            const TrainingSet training = twoGroups(controls, 20000 - controls);
            const MeasureWeights weighed =
                weighMeasures({scoresOf(training, 2.5, random), scoresOf(training, 1, random)}, training);
            QCOMPARE_LT(std::abs(weighed.weights[0] / weighed.weights[1] - 2.5), 0.15);
        }
    }

    void aScoreWeighsItsMeasuresByTheirPrecision() {
        Random random(1);
        const Matrix truth = normalMatrix(20000, 1, random);
        TrainingSet training{.groupCount = 2};
        training.setScores(listOf(truth.col(0)));
        const auto noisy = [&](float noise) { return forAndAgainst(truth + noise * normalMatrix(20000, 1, random)); };
        const MeasureWeights weighed = weighMeasures({noisy(1), noisy(2)}, training);
        // The least-squares weights are 4/9 and 1/9.
        QCOMPARE_LT(std::abs(9 * weighed.weights[0] - 4), 0.15);
        QCOMPARE_LT(std::abs(9 * weighed.weights[1] - 1), 0.15);
    }

    void aSmallGroupTellsMeasuresApartLessSurely() {
        const auto meanShare = [](const TrainingSet& training) {
            Random random(1);
            double sum = 0;
            for (int draw = 0; draw < 50; ++draw) {
                sum +=
                    weighMeasures({scoresOf(training, 0.8, random), scoresOf(training, 0, random)}, training).shares[0];
            }
            return sum / 50;
        };
        QCOMPARE_GT(meanShare(twoGroups(100, 100)), 0.8);
        QCOMPARE_LT(meanShare(twoGroups(4, 196)), 0.65);
    }

    void weightsIgnoreUnitsAndAreNeverNegative() {
        Random random(1);
        const TrainingSet training = twoGroups(200, 200);
        const Matrix strong = scoresOf(training, 2, random);
        const Matrix weak = scoresOf(training, 0.7, random);
        const MeasureWeights plain = weighMeasures({strong, weak, -strong, Matrix::Zero(400, 2)}, training);
        const MeasureWeights scaled = weighMeasures({strong, 1000 * weak, -strong, Matrix::Zero(400, 2)}, training);
        QVERIFY(plain.shares[0] > plain.shares[1] && plain.shares[1] > 0.1);
        QVERIFY(plain.weights[2] >= 0 && plain.shares[2] < 0.02 && plain.weights[3] == 0);
        QCOMPARE_LT(std::abs(1000 * scaled.weights[1] / plain.weights[1] - 1), 1e-4);
    }

    void unanimousVotesWeighMostAndStayFinite() {
        Random random(1);
        const TrainingSet training = twoGroups(3, 3);
        Matrix votes(6, 1);
        votes << -1, -1, -1, 1, 1, 1;
        const MeasureWeights weighed = weighMeasures({forAndAgainst(votes), scoresOf(training, 0, random)}, training);
        QVERIFY(std::isfinite(weighed.weights[0]) && weighed.weights[0] > 5 * weighed.weights[1]);
    }

    void oneWildScanCostsAMeasureNoShare() {
        Random random(1);
        const TrainingSet training = twoGroups(200, 200);
        Matrix strong = scoresOf(training, 2, random);
        const Matrix weak = scoresOf(training, 0.7, random);
        const double share = weighMeasures({strong, weak}, training).shares[0];
        strong.row(0) << -200, 200;
        QCOMPARE_LT(std::abs(weighMeasures({strong, weak}, training).shares[0] - share), 0.02);
    }
};

COHORTEX_TEST(MeasureWeightsTest)

}  // namespace cohortex::test

#include "measure_weights_test.moc"
