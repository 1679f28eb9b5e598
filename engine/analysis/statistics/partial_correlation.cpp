#include "engine/analysis/statistics/partial_correlation.h"

#include "engine/cohort/covariate_coding.h"
#include "engine/core/descriptives.h"

namespace cohortex {

namespace {

constexpr double kFewestFreePeople = 3;
/// Of a variable's spread. Less than this is left over by the rounding of floats.
constexpr double kNothingLeft = 1e-4;

bool isUsedUp(const Eigen::VectorXd& residual, const Eigen::VectorXd& values) {
    return residual.norm() <= kNothingLeft * (values.array() - values.mean()).matrix().norm() ||
           values.minCoeff() == values.maxCoeff();
}

Eigen::MatrixXd siteTerms(const std::vector<int>& sites) {
    return Variable{.classes = Texts(distinctCount(sites)), .values = listOf(numbered(sites))}.coded();
}

Eigen::MatrixXd covariateTerms(const Cohort& cohort, const std::vector<int>& sites, const std::vector<int>& subjects,
                               bool curved) {
    const auto observations = convertAll(subjects, [&](int subject) { return cohort.subjects[subject].observation; });
    const CovariateCoding coding(observations, subjects, CovariateCoding::Sites::Left, 1);
    const Eigen::MatrixXd coded = coding.encode(observations).cast<double>();
    Eigen::MatrixXd terms = sideBySide(siteTerms(itemsAt(sites, subjects)), coded);
    for (const auto column : coded.colwise()) {
        if (const std::vector<double> values = listOf(column); curved && distinctCount(values) > 2) {
            terms = sideBySide(std::move(terms), curveTerms(values));
        }
    }
    return terms;
}

}  // namespace

Nuisance::Nuisance(const std::vector<int>& sites) : projection_(siteTerms(sites)) {}

Nuisance::Nuisance(const Cohort& cohort, const std::vector<int>& sites, const std::vector<int>& subjects)
    : projection_(covariateTerms(cohort, sites, subjects, subjects.size() >= kFewestForCurves)) {
    if (subjects.size() < kFewestForCurves) {
        wholeCohort_.emplace(covariateTerms(cohort, sites, indicesBelow(cohort.size()), true));
    }
}

Measurement Nuisance::correlation(const Eigen::VectorXd& output, const std::vector<int>& subjects,
                                  const std::function<Eigen::VectorXd(const std::vector<int>&)>& truthOf,
                                  double whenExplained) const {
    Measurement result{.shifts = std::vector<double>(output.size())};
    const Eigen::ArrayXd leverages = projection_.leverages();
    const double free = std::round((1 - leverages).sum());
    if (free < kFewestFreePeople) {
        return result;
    }
    result.people = static_cast<int>(free);
    const Eigen::VectorXd first = projection_.residuals(output);
    const Eigen::VectorXd truth = truthOf(subjects);
    Eigen::VectorXd beyondCurves = truth;
    if (wholeCohort_) {
        const Eigen::VectorXd everybody = wholeCohort_->residuals(truthOf(indicesBelow(wholeCohort_->basis().rows())));
        beyondCurves = everybody(subjects);
    }
    const Eigen::VectorXd second = projection_.residuals(beyondCurves);
    if (const bool explained = isUsedUp(second, truth); explained || isUsedUp(first, output)) {
        result.value = explained ? whenExplained : 0;
        return result;
    }
    const Eigen::ArrayXd a = first.normalized();
    const Eigen::ArrayXd b = second.normalized();
    result.value = (a * b).sum();
    // Without a subject, a sum of products of residuals falls by their own product over 1 less their leverage.
    for (int subject = 0; subject < a.size(); ++subject) {
        if (const double room = 1 - leverages[subject]; room > kNothingLeft) {
            const double spreads = (1 - a[subject] * a[subject] / room) * (1 - b[subject] * b[subject] / room);
            result.shifts[subject] =
                (spreads > kNothingLeft ? (result.value - a[subject] * b[subject] / room) / std::sqrt(spreads) : 0) -
                result.value;
        }
    }
    return result;
}

}  // namespace cohortex
