#include "engine/graph/group_graph.h"

#include "engine/core/linear_algebra.h"
#include "engine/graph/chebyshev_filter.h"
#include "tests/support/matrices.h"
#include "tests/support/test_registry.h"

using namespace cohortex;
using namespace cohortex::test;

namespace {

Matrix ringGraph(int regions) {
    Matrix adjacency = Matrix::Zero(regions, regions);
    for (int region = 0; region < regions; ++region) {
        adjacency(region, (region + 1) % regions) = adjacency((region + 1) % regions, region) = 1;
    }
    return adjacency;
}

}  // namespace

class GroupGraphTest : public QObject {
    Q_OBJECT

private slots:
    void coVisitsMatchTheirExpectation() {
        const Matrix adjacency{{0, 1, 1, 0, 0}, {1, 0, 1, 0, 0}, {1, 1, 0, 1, 0}, {0, 0, 1, 0, 1}, {0, 0, 0, 1, 0}};
        const WalkOptions options{.walks = 20000, .length = 6, .window = 3};
        const Matrix transition = adjacency.rowwise().sum().cwiseInverse().asDiagonal() * adjacency;
        Matrix visitors = Matrix::Constant(1, 5, options.walks);
        Matrix ordered = Matrix::Zero(5, 5);
        for (int step = 0; step < options.length; ++step) {
            Matrix reach = visitors.row(0).asDiagonal();
            for (int gap = 1; gap <= options.window && step + gap < options.length; ++gap) {
                reach = product(reach, transition);
                ordered += reach;
            }
            visitors = product(visitors, transition);
        }
        ordered.diagonal().setZero();
        QVERIFY(relativeError(coVisitCounts(adjacency, options, Random(1)), ordered + ordered.transpose()) < 0.01F);
        QVERIFY(relativeError(expectedCoVisits(adjacency, options), ordered + ordered.transpose()) < 1e-5F);
    }

    void smoothingReachesOneLinkLessThanItsOrder() {
        const Matrix filter = smoothingFilter(ringGraph(12), 3, 0.5F);
        QVERIFY(relativeError(filter.topLeftCorner(1, 4), Matrix{{0.375F, 0.25F, 0.0625F, 0}}) < 1e-5F);
    }

    void newEdgesReachBeyondTheNeighbours() {
        const Matrix ring = ringGraph(12);
        const GroupGraph graph = higherOrderGraph(ring, 2, {.walks = 50, .window = 2}, Random(1));
        QCOMPARE(edgeCount(graph.added), 12);
        for (int region = 0; region < 12; ++region) {
            QCOMPARE(graph.added(region, (region + 2) % 12), 1.0F);
        }
        QCOMPARE(edgeCount(higherOrderGraph(ring, 2, {.window = 1}, Random(1)).added), 0);
    }

    void literalEdgesAreTheNeighboursAgain() {
        const WalkOptions options{.walks = 50, .window = 2, .edges = WalkEdges::Literal};
        QCOMPARE(edgeCount(higherOrderGraph(ringGraph(12), 2, options, Random(1)).added), 0);
        QCOMPARE(edgeCount(higherOrderGraph(ringGraph(12), 4, options, Random(1)).added), 12);
    }

    void spatialWeightsFallWithDistance() {
        const Matrix graph = spatialGraph(Matrix{{0, 0, 0}, {1, 0, 0}, {4, 0, 0}}, 1);
        QCOMPARE(graph(0, 2), 0.0F);
        QCOMPARE(graph(0, 1), std::exp(-0.5F * 1 / 4));
        QCOMPARE(graph(2, 1), std::exp(-0.5F * 9 / 4));
    }

    void chainedRowsAreTheSameMatrixInFewerEntries() {
        Random random(8);
        const Matrix positions = normalMatrix(300, 3, random);
        const Matrix weighted = spatialGraph(positions, 30);
        Matrix unweighted = (weighted.array() > 0).cast<float>();
        unweighted.row(5).setZero();
        unweighted.col(5).setZero();
        for (const auto& [graph, mostShare] : {std::pair{weighted, 1.0}, {unweighted, 0.75}}) {
            const Matrix laplacian = scaledLaplacian(graph);
            const ChainedRows chained(laplacian);
            QCOMPARE_LE(chained.entryCount(), mostShare * static_cast<double>((laplacian.array() != 0).count()));
            const Matrix in = normalMatrix(300, 40, random);
            Matrix out(300, 40);
            kernels::widest().sparseProduct({.matrix = chained.view(),
                                             .width = 40,
                                             .scale = 1,
                                             .in = {in.data(), 40},
                                             .out = out.data(),
                                             .outStride = 40});
            QCOMPARE_LT(relativeError(out, product(laplacian, in)), 2e-6F);
        }
    }

    void filterEqualsThePolynomialsOfAnyOrder() {
        Random random(3);
        const Matrix laplacian = scaledLaplacian(nearestNeighbourGraph(normalMatrix(15, 15, random), 3));
        constexpr int width = 19;
        for (int order = 1; order <= 8; ++order) {
            const ChebyshevFilter filter(laplacian, order);
            const Matrix terms = normalMatrix(15, order * width, random);
            Matrix expanded = terms;
            Matrix scratch = terms;
            Matrix collapsed(15, width);
            filter.expand(expanded);
            filter.collapse(terms, scratch, collapsed);
            Matrix sum = Matrix::Zero(15, width);
            for (int term = 0; term < order; ++term) {
                const Matrix polynomial = mapEigenvalues(laplacian, [term](float value) {
                    return std::cos(static_cast<float>(term) * std::acos(std::clamp(value, -1.0F, 1.0F)));
                });
                sum += product(polynomial, terms.middleCols(term * width, width));
                QVERIFY(relativeError(expanded.middleCols(term * width, width),
                                      product(polynomial, terms.leftCols(width))) < 1e-4F);
            }
            QVERIFY(relativeError(collapsed, sum) < 1e-4F);
        }
    }
};

COHORTEX_TEST(GroupGraphTest)
#include "group_graph_test.moc"
