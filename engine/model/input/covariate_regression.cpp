#include "engine/model/input/covariate_regression.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/products.h"

namespace cohortex {

CovariateRegression::CovariateRegression(const Matrix& edges, std::span<const Observation> training)
    : design_(training, CovariateCoding::Sites::Left) {
    const Matrix design = design_.encode(training);
    // The indicators of sex are collinear, and unknown covariates are all 0: a slight ridge settles both.
    Eigen::MatrixXd normal = columnProducts(design, design).cast<double>();
    normal.diagonal().array() += 1e-4 * static_cast<double>(design.rows());
    slopes_ = solvePositiveDefinite(normal, columnProducts(design, edges).cast<double>()).cast<float>();
}

CovariateRegression::CovariateRegression(const Record& record)
    : design_(record.child("coding")), slopes_(record.get<Matrix>("slopes")) {}

void CovariateRegression::apply(Matrix& edges, std::span<const Observation> observations) const {
    const Matrix negated = -design_.encode(observations);
    multiply(factor(negated), factor(slopes_), edges, Write::Add);
}

Record CovariateRegression::record() const {
    return {{{"coding", std::vector{design_.record()}}, {"slopes", slopes_}}};
}

}  // namespace cohortex
