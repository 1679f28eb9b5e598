#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/matrix.h"

#include <string>
#include <vector>

namespace cohortex {

/// True for a square whose halves nearly agree, or of which only one triangle is filled.
bool looksSymmetric(const Eigen::Ref<const Eigen::MatrixXd>& values);

/// Throws Error if what was taken for a time series is a matrix, whole or with rows or columns missing.
void requireNoCutMatrix(const Eigen::MatrixXd& values, const std::string& origin);

/// True if the diagonal holds unequal variances, and every other cell stays within what they allow.
bool looksLikeCovariance(const Eigen::MatrixXd& values);

/// A square as a Scan wants it: symmetric, 1 on the diagonal, NaN for regions that are all 0 in a
/// matrix that is otherwise full. Adds a phrase to `notes`
/// for each repair. Throws Ambiguity if the halves really differ, unless Source::asymmetry says what to do.
Matrix repairedMatrix(const Eigen::MatrixXd& values, std::optional<Asymmetry> asymmetry, const std::string& origin,
                      std::vector<std::string>& notes);

}  // namespace cohortex
