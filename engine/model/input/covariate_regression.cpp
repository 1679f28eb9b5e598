#include "engine/model/input/covariate_regression.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/products.h"
#include "engine/core/projection.h"

namespace cohortex {

CovariateRegression::CovariateRegression(const Matrix& edges, std::span<const Observation> training,
                                         const std::vector<int>& units)
    : coding_(training, units, CovariateCoding::Sites::Left) {
    const Projection projection(coding_.encode(training).cast<double>());
    const Matrix toSlopes = (projection.termWeights() * projection.basis().transpose()).cast<float>();
    slopes_ = product(toSlopes, edges);
}

void CovariateRegression::apply(Matrix& edges, std::span<const Observation> observations) const {
    const Matrix negated = -coding_.encode(observations);
    multiply(factor(negated), factor(slopes_), edges, Write::Add);
}

}  // namespace cohortex
