#pragma once

#include "engine/core/matrix.h"

namespace cohortex {

/// Filled, rounded or thresholded matrices can have eigenvalues at or below 0; this lifts them.
float positiveEigenvalue(float value);

/// What is known of a matrix's smallest eigenvalue.
struct LowerBound {
    float value;
    bool certain;  ///< A guess is checked, and lowered until it holds.
};

/// The logarithm of a symmetric matrix, as a polynomial in it: six to ten products, and no decomposition unless the
/// eigenvalues lie very far apart or must be lifted. `tolerance` is about the largest error in an eigenvalue's
/// logarithm.
Matrix symmetricLogarithm(const Matrix& symmetric, LowerBound least, float tolerance);

}  // namespace cohortex
