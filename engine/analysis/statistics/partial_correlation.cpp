#include "engine/analysis/statistics/partial_correlation.h"

#include "engine/cohort/covariate_coding.h"
#include "engine/core/ranks.h"

namespace cohortex {

namespace {

constexpr int kFewestForCurves = 30;
constexpr double kFewestFreePeople = 3;
/// Of a variable's spread. Less than this is left over by the rounding of floats.
constexpr double kNothingLeft = 1e-4;

bool isUsedUp(const Eigen::VectorXd& residual, const Eigen::VectorXd& values) {
    return residual.norm() <= kNothingLeft * (values.array() - values.mean()).matrix().norm() ||
           values.minCoeff() == values.maxCoeff();
}

}  // namespace

Nuisance::Nuisance(std::vector<int> sites)
    : sites_(std::move(sites)), siteSizes_(Eigen::VectorXd::Zero(sites_.empty() ? 0 : std::ranges::max(sites_) + 1)) {
    for (const int site : sites_) {
        ++siteSizes_[site];
    }
    leverages_ = siteSizes_(sites_).cwiseInverse();
}

Nuisance::Nuisance(std::vector<int> sites, std::span<const Observation> observations) : Nuisance(std::move(sites)) {
    const Matrix design = CovariateCoding(observations, CovariateCoding::Sites::Left).encode(observations);
    for (const auto column : design.colwise()) {
        addTerm(column.cast<double>());
        if (design.rows() >= kFewestForCurves) {
            const Eigen::VectorXd ranks = centredRanks({column.begin(), column.end()});
            addTerm(ranks);
            addTerm(ranks.cwiseAbs2());
        }
    }
}

void Nuisance::addTerm(const Eigen::VectorXd& values) {
    if (const Eigen::VectorXd own = residual(values); !isUsedUp(own, values)) {
        leverages_ += terms_.emplace_back(own.normalized()).array().square();
    }
}

Eigen::VectorXd Nuisance::residual(Eigen::VectorXd values) const {
    Eigen::VectorXd means = Eigen::VectorXd::Zero(siteSizes_.size());
    for (int subject = 0; subject < values.size(); ++subject) {
        means[sites_[subject]] += values[subject] / siteSizes_[sites_[subject]];
    }
    values -= means(sites_);
    for (const Eigen::VectorXd& term : terms_) {
        values -= term.dot(values) * term;
    }
    return values;
}

Measurement Nuisance::correlation(const Eigen::VectorXd& output, const Eigen::VectorXd& truth,
                                  double whenExplained) const {
    Measurement result{.shifts = std::vector<double>(sites_.size())};
    const double free = std::round((1 - leverages_).sum());
    if (free < kFewestFreePeople) {
        return result;
    }
    result.people = static_cast<int>(free);
    const Eigen::VectorXd first = residual(output);
    const Eigen::VectorXd second = residual(truth);
    if (const bool explained = isUsedUp(second, truth); explained || isUsedUp(first, output)) {
        result.value = explained ? whenExplained : 0;
        return result;
    }
    const Eigen::ArrayXd a = first.normalized();
    const Eigen::ArrayXd b = second.normalized();
    result.value = (a * b).sum();
    // Without a subject, a sum of products of residuals falls by their own product over 1 less their leverage.
    for (int subject = 0; subject < a.size(); ++subject) {
        if (const double room = 1 - leverages_[subject]; room > kNothingLeft) {
            const double spreads = (1 - a[subject] * a[subject] / room) * (1 - b[subject] * b[subject] / room);
            result.shifts[subject] =
                (spreads > kNothingLeft ? (result.value - a[subject] * b[subject] / room) / std::sqrt(spreads) : 0) -
                result.value;
        }
    }
    return result;
}

}  // namespace cohortex
