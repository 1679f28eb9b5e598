#include "engine/core/linear_algebra.h"
#include "engine/core/matrix_logarithm.h"
#include "engine/core/products.h"
#include "tests/support/matrices.h"
#include "tests/support/test_registry.h"

#include <rapidcheck.h>

using namespace cohortex;
using namespace cohortex::test;

class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void theLogarithmAgreesWithADecomposition() {
        Random random(4);
        for (const int size : {2, 7, 33, 130}) {
            for (const float common : {0.0F, 0.5F, 3.0F}) {
                // The last shift makes eigenvalues negative, against the guess.
                for (const float shift : {0.5F, 0.05F, -0.2F}) {
                    const Matrix series = test::normalMatrix(size, 40, random).rowwise() +
                                          common * test::normalMatrix(1, 40, random).row(0);
                    const Matrix symmetric =
                        rowProducts(series.rowwise().normalized()) / 2 + shift * Matrix::Identity(size, size);
                    const Matrix exact =
                        mapEigenvalues(symmetric, [](float value) { return std::log(positiveEigenvalue(value)); });
                    QCOMPARE_LT((symmetricLogarithm(symmetric, {0.4F, false}, 2e-5F) - exact).cwiseAbs().maxCoeff(),
                                2e-4F);
                }
            }
        }
    }

    void theLeadingSpectrumIsThatOfTheWhole() {
        Random random(6);
        for (const int rank : {1, 3, 150}) {
            const Matrix symmetric = rowProducts(test::normalMatrix(120, rank, random));
            QCOMPARE_LT(
                test::relativeError(leadingSpectrum(symmetric, 2).values, symmetricSpectrum(symmetric).values.head(2)),
                1e-4F);
        }
    }
    void everyVectorUnitMultipliesAnyShape() {
        QVERIFY(rc::check([](std::uint64_t seed, bool accumulate, bool flipA, bool flipB) {
            Random random(seed);
            const int rows = 1 + random.below(30);
            const int columns = 1 + random.below(70);
            const int depth = 1 + random.below(420);
            const Matrix a = normalMatrix(rows, depth, random);
            const Matrix b = normalMatrix(depth, columns, random);
            const Matrix aFlipped = a.transpose();
            const Matrix bFlipped = b.transpose();
            const Matrix before = normalMatrix(rows, columns + 3, random);
            Matrix expected = before;
            expected.leftCols(columns) = a.lazyProduct(b) + static_cast<float>(accumulate) * before.leftCols(columns);
            for (const int lanes : {4, 8, 16}) {
                Matrix out = before;
                kernels::widest(lanes).product(
                    {rows, columns, depth, (flipA ? factor(aFlipped).transposed() : factor(a)).operand,
                     (flipB ? factor(bFlipped).transposed() : factor(b)).operand, out.data(), out.cols(), accumulate});
                RC_ASSERT(relativeError(out, expected) < 1e-5F);
            }
        }));
    }

    void everyVectorUnitFiltersAnyWidth() {
        const std::array starts{0, 3, 3, 5};
        const std::array columns{0, 1, 2, 0, 2};
        const std::array values{1.0F, -2.0F, 0.5F, 3.0F, 4.0F};
        const Matrix dense{{1, -2, 0.5}, {0, 0, 0}, {3, 0, 4}};
        Random random(1);
        for (int width = 1; width < 150; ++width) {
            const Matrix in = normalMatrix(3, width, random);
            const Matrix plus = normalMatrix(3, width, random);
            const Matrix minus = normalMatrix(3, width, random);
            for (const int lanes : {4, 8, 16}) {
                Matrix out(3, width);
                kernels::widest(lanes).sparseProduct({{3, starts.data(), columns.data(), values.data()},
                                                      width,
                                                      2,
                                                      factor(in).operand,
                                                      factor(plus).operand,
                                                      factor(minus).operand,
                                                      out.data(),
                                                      width});
                QVERIFY(relativeError(out, 2 * dense.lazyProduct(in) + plus - minus) < 1e-6F);
            }
        }
    }

    void spectrumIsOrderedAndItsSignsFixed() {
        Random random(2);
        const Matrix half = normalMatrix(9, 9, random);
        const Matrix symmetric = half + half.transpose();
        const Spectrum spectrum = symmetricSpectrum(symmetric);
        QVERIFY(std::is_sorted(spectrum.values.begin(), spectrum.values.end(), std::greater()));
        for (const auto vector : spectrum.vectors.rowwise()) {
            QCOMPARE(vector.maxCoeff(), vector.cwiseAbs().maxCoeff());
        }
        const Matrix squared = mapEigenvalues(symmetric, [](float value) { return value * value; });
        QVERIFY(relativeError(squared, product(symmetric, symmetric)) < 1e-5F);
    }
};

COHORTEX_TEST(KernelsTest)
#include "kernels_test.moc"
