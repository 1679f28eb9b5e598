#include "engine/model/network/layer_pass.h"

#include "engine/core/linear_algebra.h"
#include "engine/graph/group_graph.h"
#include "engine/model/input/edge_vector.h"
#include "tests/support/matrices.h"
#include "tests/support/test_registry.h"

using namespace cohortex;
using namespace cohortex::test;

class LayerPassTest : public QObject {
    Q_OBJECT

    static std::span<float> flattened(Matrix& matrix) { return {matrix.data(), matrix.data() + matrix.size()}; }

private slots:
    void theFirstLayerFollowsItsFormula_data() {
        QTest::addColumn<int>("regions");
        for (const int regions : {9, 110, 145, 333}) {
            QTest::addRow("%d regions", regions) << regions;
        }
    }

    void theFirstLayerFollowsItsFormula() {
        QFETCH(int, regions);
        constexpr int features = 32;
        Random random(regions);
        const Architecture architecture{regions, 2, 1, features, true};
        const Matrix laplacian = scaledLaplacian(spatialGraph(normalMatrix(regions, 3, random), 4).cwiseSign());
        const ChebyshevFilter filter(laplacian, architecture.order);
        Weights weights(architecture);
        weights.filter(0) = 0.01F * normalMatrix(regions, 2 * features, random);
        weights.bias(0) = 0.1F * normalMatrix(regions, features, random);
        const auto formula = [&](const Matrix& input) -> Matrix {
            const Matrix terms = product(input, weights.filter(0));
            return (terms.leftCols(features) + product(laplacian, terms.rightCols(features)) + weights.bias(0))
                .cwiseMax(0);
        };
        LayerPass pass(architecture, filter);
        Matrix output(regions, features);

        const Matrix asymmetric = normalMatrix(regions, regions, random);
        pass.forward(weights, 0, asymmetric, flattened(output));
        QCOMPARE_LT(relativeError(output, formula(asymmetric)), 1e-5F);

        const Matrix scan = asymmetric + asymmetric.transpose();
        Matrix edges(1, edgeVectorSize(regions));
        packEdges(scan, edges.row(0));
        pass.expect(flattened(edges));
        pass.forward(weights, 0, flattened(edges), flattened(output));
        QCOMPARE_LT(relativeError(output, formula(scan)), 1e-5F);

        Matrix flowing = normalMatrix(regions, features, random);
        const Matrix passed = (output.array() > 0).select(flowing, 0);
        Matrix terms(regions, 2 * features);
        terms << passed, product(laplacian, passed);
        Weights gradient = weights;
        pass.backward(weights, 0, flattened(edges), flattened(output), flattened(flowing), gradient);
        QCOMPARE_LT(relativeError(gradient.filter(0), weights.filter(0) + product(scan, terms)), 1e-5F);
        QVERIFY(gradient.bias(0) == weights.bias(0) + passed);
    }
};

COHORTEX_TEST(LayerPassTest)
#include "layer_pass_test.moc"
