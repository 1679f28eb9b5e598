#include "engine/analysis/statistics/partial_correlation.h"

#include "engine/cohort/covariate_coding.h"
#include "engine/core/descriptives.h"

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

Eigen::MatrixXd nuisanceTerms(const std::vector<int>& sites, std::span<const Observation> observations) {
    const std::vector<int> numbers = numbered(sites);
    Eigen::MatrixXd terms = Variable{.classes = Texts(distinctCount(sites)), .values = listOf(numbers)}.coded();
    if (observations.empty()) {
        return terms;
    }
    const CovariateCoding coding(observations, indicesBelow(std::ssize(sites)), CovariateCoding::Sites::Left, 1);
    const Eigen::MatrixXd coded = coding.encode(observations).cast<double>();
    terms = sideBySide(std::move(terms), coded);
    for (const auto column : coded.colwise()) {

        if (const std::vector<double> values = listOf(column);
            coded.rows() >= kFewestForCurves && distinctCount(values) > 2) {
            terms = sideBySide(std::move(terms), curveTerms(values));
        }
    }
    return terms;
}

}  // namespace

Nuisance::Nuisance(const std::vector<int>& sites, std::span<const Observation> observations)
    : projection_(nuisanceTerms(sites, observations)) {}

Measurement Nuisance::correlation(const Eigen::VectorXd& output, const Eigen::VectorXd& truth,
                                  double whenExplained) const {
    Measurement result{.shifts = std::vector<double>(output.size())};
    const Eigen::ArrayXd leverages = projection_.leverages();
    const double free = std::round((1 - leverages).sum());
    if (free < kFewestFreePeople) {
        return result;
    }
    result.people = static_cast<int>(free);
    const Eigen::VectorXd first = projection_.residuals(output);
    const Eigen::VectorXd second = projection_.residuals(truth);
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
