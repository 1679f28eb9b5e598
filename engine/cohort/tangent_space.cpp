#include "engine/cohort/tangent_space.h"

#include "engine/cohort/connectivity.h"
#include "engine/core/linear_algebra.h"

#include <cmath>

namespace cohortex {

Matrix tangentWhitening(const Matrix& reference) {
    return mapEigenvalues(reference, [](float value) { return 1 / std::sqrt(positiveEigenvalue(value)); });
}

Matrix tangentProjection(const Matrix& shrunk, const Matrix& whitening) {
    return mapEigenvalues(product(product(whitening, shrunk), whitening),
                          [](float value) { return std::log(positiveEigenvalue(value)); });
}

}  // namespace cohortex
