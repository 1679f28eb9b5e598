#include "engine/model/input/scan_products.h"

#include "engine/cohort/demo.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/input/own_edges.h"
#include "tests/support/test_registry.h"

using namespace cohortex;

class ScanProductsTest : public QObject {
    Q_OBJECT

private slots:
    void areThoseOfTheFilledEdges_data() {
        QTest::addColumn<float>("lastScanTimes");
        QTest::newRow("log") << 1.0F;
        QTest::newRow("correlation") << 1e6F;
    }

    /// With enough scans and regions for several blocks and slices.
    void areThoseOfTheFilledEdges() {
        QFETCH(float, lastScanTimes);
        constexpr int subjects = 170;
        constexpr int regions = 90;
        const Cohort cohort = demoCohort({.subjects = subjects, .regions = regions});
        const InputSettings options(Settings{{"connectivity", QTest::currentDataTag()}});
        std::vector<Observation> observations;
        Eigen::MatrixXd edges(subjects, edgeVectorSize(regions));
        for (int subject = 0; subject < subjects; ++subject) {
            Scan scan = *cohort.subjects[subject].observation.scan;
            scan.connectivity *= subject == subjects - 1 ? lastScanTimes : 1;
            if (subject % 40 == 3) {
                scan.connectivity.row(subject / 2).setConstant(NAN);
                scan.connectivity.col(subject / 2).setConstant(NAN);
            }
            RowVector own(edges.cols());
            writeOwnEdges(scan, options, own);
            edges.row(subject) = own.cast<double>();
            observations.push_back({std::make_shared<const Scan>(scan)});
        }
        const auto training = std::span(observations).first(150);
        for (auto edge : edges.colwise()) {
            const auto known = edge.head(std::ssize(training)).array();
            const double mean = known.isNaN().select(0, known).sum() / static_cast<double>((!known.isNaN()).count());
            edge = edge.array().isNaN().select(mean, edge);
        }
        const Eigen::MatrixXd expected = edges * edges.topRows(std::ssize(training)).transpose();

        const auto products = std::make_shared<const ScanProducts>(
            convertAll(observations, [](const Observation& one) { return one.scan; }));
        const Matrix actual = products->with(training, options, {}).value()(observations).value();
        QCOMPARE_LT((actual.cast<double>().array() / expected.array() - 1).abs().maxCoeff<Eigen::PropagateNaN>(), 1e-5);
    }
};

COHORTEX_TEST(ScanProductsTest)
#include "scan_products_test.moc"
