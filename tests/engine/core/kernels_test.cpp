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

    void aRowAloneGivesTheSameBitsAsAmongOthers() {
        Random random(9);
        const Matrix a = normalMatrix(3, 400, random);
        for (const int columns : {1, 17, 128, 301}) {
            const Matrix b = normalMatrix(400, columns, random);
            for (const int lanes : {4, 8, 16}) {
                for (const bool accumulate : {false, true}) {
                    Matrix together = Matrix::Ones(3, columns);
                    Matrix alone = Matrix::Ones(1, columns);
                    for (Matrix* out : {&together, &alone}) {
                        kernels::widest(lanes).product({static_cast<int>(out->rows()), columns, 400, factor(a).operand,
                                                        factor(b).operand, out->data(), columns, accumulate});
                    }
                    QVERIFY(alone == together.topRows(1));
                }
            }
        }
    }

    void productsSuitOperandsOfAnySize() {
        QVERIFY(rc::check([](std::uint64_t seed, bool accumulate, bool flipA, bool flipB, bool lowerHalf) {
            Random random(seed);
            const int columns = 30 + random.below(70);
            const int rows = columns + random.below(40);
            const int depth = 30 + random.below(450);
            const auto anySize = [&] { return std::pow(10.0F, static_cast<float>(random.below(25) - 12)); };
            const Matrix a = anySize() * (normalMatrix(rows, depth, random).array() + 1);
            const Matrix b = anySize() * normalMatrix(depth, columns, random);
            const Matrix aFlipped = a.transpose();
            const Matrix bFlipped = b.transpose();
            const Matrix exact = a.cast<double>().lazyProduct(b.cast<double>()).cast<float>();
            const float size = exact.cwiseAbs().maxCoeff();
            const Matrix before = size * normalMatrix(rows, columns + 3, random);
            for (const int lanes : {4, 8, 16}) {
                Matrix out = before;
                kernels::widest(lanes).product({rows,
                                                columns,
                                                depth,
                                                (flipA ? factor(aFlipped).transposed() : factor(a)).operand,
                                                (flipB ? factor(bFlipped).transposed() : factor(b)).operand,
                                                out.data(),
                                                out.cols(),
                                                accumulate,
                                                lowerHalf,
                                                {a.data(), a.data() + a.size()}});
                Matrix error =
                    (out.leftCols(columns) - exact - static_cast<float>(accumulate) * before.leftCols(columns)) / size;
                if (lowerHalf) {
                    error.triangularView<Eigen::StrictlyUpper>().setZero();
                }
                RC_ASSERT(error.cwiseAbs().maxCoeff<Eigen::PropagateNaN>() < 1e-5F);
                RC_ASSERT(out.rightCols(3) == before.rightCols(3));
            }
        }));
    }

    void everyVectorUnitFillsASymmetricMatrixOfAnySize() {
        Random random(5);
        for (int size = 0; size < 70; ++size) {
            const Matrix before = normalMatrix(size, size + 2, random);
            Matrix expected = before;
            expected.leftCols(size) = before.leftCols(size).selfadjointView<Eigen::Lower>();
            std::vector<float> packed;
            for (int row = 0; row < size; ++row) {
                packed.insert(packed.end(), &before(row, 0), &before(row, row + 1));
            }
            const int first = size / 32 * kernels::kWidestVector;
            const int end = std::min(size, first + 32);
            for (const int lanes : {4, 8, 16}) {
                Matrix inPlace = before;
                kernels::widest(lanes).fillSymmetric({inPlace.data(), size, inPlace.cols()}, 0, size, inPlace.data(),
                                                     inPlace.cols());
                QVERIFY(inPlace == expected);
                Matrix strip(end - first, size);
                kernels::widest(lanes).fillSymmetric({packed.data(), size, kernels::Triangle::kPacked}, first, end,
                                                     strip.data(), size);
                QVERIFY(strip == expected.block(first, 0, end - first, size));
            }
        }
    }

    void everyVectorUnitRectifiesAnyWidth() {
        Random random(7);
        for (int width = 1; width < 40; ++width) {
            const Matrix input = normalMatrix(3, width, random);
            const Matrix bias = normalMatrix(3, width, random);
            const Matrix flowing = normalMatrix(3, width, random);
            const Matrix passed = ((input + bias).array() > 0).select(flowing, 0);
            for (const int lanes : {4, 8, 16}) {
                Matrix output = input;
                kernels::widest(lanes).rectify(output.data(), bias.data(), output.size());
                QVERIFY(output == (input + bias).cwiseMax(0));
                Matrix sum = bias;
                Matrix out = Matrix::Zero(3, width + 1);
                kernels::widest(lanes).rectifyBackwards(
                    {3, width, output.data(), flowing.data(), sum.data(), out.data(), out.cols()});
                QVERIFY(out.leftCols(width) == passed && out.col(width).isZero(0) && sum == bias + passed);
            }
        }
    }

    void everyVectorUnitFiltersAnyWidth() {
        const std::array<kernels::SparseRow, 3> rows{{{0, 0, 3}, {2, 2, 5}, {1, 0, 5}}};
        const std::array<kernels::SparseEntry, 5> entries{{{0, 1}, {1, -2}, {2, 0.5F}, {0, 1}, {1, 4}}};
        const Matrix dense{{1, -2, 0.5}, {0, 0, 0}, {3, 0, 1}};
        Random random(1);
        for (int width = 1; width < 150; ++width) {
            const Matrix in = normalMatrix(3, width, random);
            const Matrix plus = normalMatrix(3, width, random);
            const Matrix minus = normalMatrix(3, width, random);
            for (const int lanes : {4, 8, 16}) {
                Matrix out(3, width);
                kernels::widest(lanes).sparseProduct({{3, rows.data(), entries.data()},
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
