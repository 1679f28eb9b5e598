#pragma once

#include "engine/core/matrix.h"

namespace cohortex {

/// The inverse square root of the reference: the mean of the training subjects' shrunk correlations.
Matrix tangentWhitening(const Matrix& reference);

/// log(W C W): how a person's shrunk correlations C depart from the reference (Varoquaux et al. 2010).
Matrix tangentProjection(const Matrix& shrunk, const Matrix& whitening);

}  // namespace cohortex
