#pragma once

#include "engine/core/matrix.h"
#include "engine/core/random.h"

namespace cohortex::test {

inline Matrix normalMatrix(Eigen::Index rows, Eigen::Index columns, Random& random) {
    return Matrix::NullaryExpr(rows, columns, [&] { return static_cast<float>(random.normal()); });
}

/// The largest difference, as a share of the largest expected value or of 1 if that is less.
inline float relativeError(const Matrix& actual, const Matrix& expected) {
    if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) {
        return Eigen::NumTraits<float>::infinity();
    }
    return (actual - expected).cwiseAbs().maxCoeff<Eigen::PropagateNaN>() /
           std::max(expected.cwiseAbs().maxCoeff(), 1.0F);
}

}  // namespace cohortex::test
