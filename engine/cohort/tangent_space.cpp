#include "engine/cohort/tangent_space.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/matrix_logarithm.h"
#include "engine/core/products.h"

#include <cmath>

namespace cohortex {

Matrix tangentWhitening(const Matrix& reference) {
    return mapEigenvalues(reference, [](float value) { return 1 / std::sqrt(positiveEigenvalue(value)); });
}

Matrix tangentProjection(const Matrix& shrunk, const Matrix& whitening) {
    constexpr float kUsualLeastEigenvalue = 0.1F;
    constexpr float kTolerance = 2e-5F;
    const Matrix half = product(whitening, shrunk);
    Matrix whitened(shrunk.rows(), shrunk.cols());
    multiplySymmetric(factor(half), factor(whitening), whitened);
    return symmetricLogarithm(whitened, {kUsualLeastEigenvalue, false}, kTolerance);
}

}  // namespace cohortex
