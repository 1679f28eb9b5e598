#include "engine/cohort/connectivity.h"

#include "engine/cohort/demo.h"
#include "engine/cohort/tangent_space.h"
#include "tests/support/matrices.h"
#include "tests/support/test_registry.h"

using namespace cohortex;
using namespace cohortex::test;

class ConnectivityTest : public QObject {
    Q_OBJECT

private slots:
    void correlationsSurviveALargeBaseline() {
        const Eigen::MatrixXd series{{1, 2, 7}, {2, 1, 7}, {3, 4, 7}, {4, 3, 7}};
        const Scan scan = scanFromTimeSeries(series.array() + 1e8);
        QCOMPARE(scan.connectivity(0, 1), 0.6F);
        QVERIFY(std::isnan(scan.connectivity(0, 2)));
        QVERIFY(scan.connectivity.diagonal().isOnes());
    }

    void missingConnectionsAreFilledFromThoseWhoHaveThem() {
        const auto person = [](float value) {
            return Observation{std::make_shared<Scan>(Scan{Matrix{{1, value}, {value, 1}}})};
        };
        const std::vector people{person(0.2F), person(std::nanf("")), person(0.6F)};
        QCOMPARE(filledScan(*people[1].scan, meanConnectivity(people)).connectivity(0, 1), 0.4F);
    }

    void aChainHasNoPartialCorrelationBetweenItsEnds() {
        const Matrix partial = partialCorrelation({Matrix{{1, 0.5, 0.25}, {0.5, 1, 0.5}, {0.25, 0.5, 1}}, 0, 0.0F});
        QCOMPARE_LT(std::abs(partial(0, 2)), 1e-5F);
        QCOMPARE(partial(0, 1), 1 / std::sqrt(5.0F));
    }

    void theTangentOfAScaledReferenceIsItsLogarithm() {
        Random random(1);
        const Matrix reference = shrunkCorrelation(scanFromTimeSeries(normalMatrix(10, 20, random).cast<double>()));
        const Matrix tangent = tangentProjection(3 * reference, tangentWhitening(reference));
        QCOMPARE_LT(relativeError(tangent, std::log(3.0F) * Matrix::Identity(20, 20)), 1e-4F);
    }

    void theDemoHasCorrelatedMirrorRegions() {
        const Cohort demo = demoCohort({.subjects = 8});
        QVERIFY(demo.simulated);
        const auto pairs = mirrorPairs(*demo.atlas);
        QCOMPARE(pairs.size(), 55);
        const Matrix& connectivity = demo.subjects.front().connectivity();
        float sum = 0;
        for (const auto [left, right] : pairs) {
            QCOMPARE_LT((*demo.atlas->regions[left].position)[0], 0);
            sum += connectivity(left, right);
        }
        QCOMPARE_GT(sum / 55, connectivity.mean() + 0.25F);
    }
};

COHORTEX_TEST(ConnectivityTest)
#include "connectivity_test.moc"
