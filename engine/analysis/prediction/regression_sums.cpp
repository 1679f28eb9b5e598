#include "engine/analysis/prediction/regression_sums.h"

#include "engine/core/distributions.h"
#include "engine/core/linear_algebra.h"

#include <cmath>

namespace cohortex {
namespace {

/// The columns of a covariate's classes add up to a constant, so the products alone have no inverse.
constexpr double kReferenceRidge = 1e-4;

}  // namespace

RegressionSums::RegressionSums(Eigen::Index terms, Eigen::Index measures)
    : gram_(Eigen::MatrixXd::Zero(terms, terms)), cross_(Eigen::MatrixXd::Zero(terms, measures)),
      squares_(Eigen::VectorXd::Zero(measures)), counts_(squares_) {}

void RegressionSums::checkStored() const {
    requireMatch(gram_.rows() == termCount() && gram_.cols() == termCount() && squares_.size() == measureCount() &&
                 counts_.size() == measureCount());
}

void RegressionSums::add(const Eigen::VectorXd& terms, const Eigen::VectorXd& measures, double weight) {
    const Eigen::VectorXd x = terms.array().isNaN().select(0, terms);
    const Eigen::VectorXd y = measures.array().isNaN().select(0, measures);
    gram_ += weight * x * x.transpose();
    cross_ += weight * x * y.transpose();
    squares_ += weight * y.cwiseAbs2();
    counts_.array() += weight * (!measures.array().isNaN()).cast<double>();
}

RowVector RegressionSums::deviations(const Eigen::VectorXd& terms, const Eigen::VectorXd& measures) const {
    std::vector<int> known;
    for (int term = 0; term < terms.size(); ++term) {
        if (!std::isnan(terms[term])) {
            known.push_back(term);
        }
    }
    const Eigen::MatrixXd gram = gram_(known, known);
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(gram.rows(), gram.rows());
    const Eigen::MatrixXd inverse = solvePositiveDefinite(gram + kReferenceRidge * identity, identity);
    const Eigen::VectorXd own = terms(known);
    const Eigen::VectorXd weights = inverse * own;
    const double people = gram_(0, 0);
    const double freedomOfAll = people - inverse.cwiseProduct(gram).sum();
    RowVector z = RowVector::Constant(measureCount(), NAN);
    for (int measure = 0; measure < z.size(); ++measure) {
        const Eigen::VectorXd cross = cross_(known, measure);
        const double unexplained = squares_[measure] - cross.dot(inverse * cross);
        const double freedom = freedomOfAll * counts_[measure] / people;
        if (2 * counts_[measure] > people && freedom >= 1 && unexplained > 1e-9 * std::abs(squares_[measure])) {
            const double spread = std::sqrt(unexplained / freedom * (1 + weights.dot(own)));
            z[measure] =
                static_cast<float>(normalEquivalent((measures[measure] - weights.dot(cross)) / spread, freedom));
        }
    }
    return z;
}

}  // namespace cohortex
