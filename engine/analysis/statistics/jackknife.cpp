#include "engine/analysis/statistics/jackknife.h"

#include "engine/core/distributions.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cohortex {
namespace {

constexpr double kRounding = 1e-12;

}  // namespace

double varianceFactor(const StudyPlan& plan, std::size_t splits) {
    if (plan.split != SplitScheme::Holdout) {
        return 2;
    }
    const double reversed = static_cast<double>(splits - 1) * plan.testFraction * (1 - plan.testFraction);
    return 1 + reversed / (1 + reversed);
}

Jackknife::Jackknife(const Roster& roster, const StudyPlan& plan)
    : roster_(&roster), plan_(&plan), shifts_(roster.ids.size()), tested_(roster.ids.size()) {}

void Jackknife::add(const std::vector<int>& subjects, const Measurement& measurement) {
    if (std::isnan(measurement.value)) {
        return;
    }
    values_.push_back(measurement.value);
    pairVariance_ += measurement.pairVariance;
    smallestShare_ = std::max(smallestShare_, measurement.people / static_cast<double>(subjects.size()));
    for (std::size_t row = 0; row < subjects.size(); ++row) {
        shifts_[roster_->units[subjects[row]]] += measurement.shifts[row];
        tested_[roster_->units[subjects[row]]] = true;
    }
}

Estimate Jackknife::estimate(MetricRange range) const {
    Estimate estimate = spread();
    if (values_.empty()) {
        return estimate;
    }
    const double mean = estimate.mean;
    const double error = standardError();
    const double halfWidth = criticalValue() * error;
    if (range == MetricRange::Positive) {
        estimate.low = std::max(mean - halfWidth, 0.0);
        estimate.high = mean + halfWidth;
    } else if (range == MetricRange::Correlation) {
        // On Fisher's scale.
        const double inside = std::clamp(mean, kRounding - 1, 1 - kRounding);
        estimate.low = std::tanh(std::atanh(inside) - halfWidth / (1 - inside * inside));
        estimate.high = std::tanh(std::atanh(inside) + halfWidth / (1 - inside * inside));
    } else {
        // That of a sample of the size that has this error. A perfect score shows no error at all, and takes the size
        // of the smallest group among all who were tested.
        const bool varies = error > kRounding && mean * (1 - mean) > kRounding;
        const Estimate share =
            varies ? shareInterval(mean, mean * (1 - mean) / (error * error), criticalValue())
                   : shareInterval(
                         mean, std::max(smallestShare_ * static_cast<double>(std::ranges::count(tested_, true)), 1.0));
        estimate.low = share.low;
        estimate.high = share.high;
    }
    return estimate;
}

Estimate Jackknife::differenceFrom(const Jackknife& other) const {
    if (values_.empty() || values_.size() != other.values_.size()) {
        return {};
    }
    Jackknife difference = *this;
    difference.addScaled(other, -1);
    Estimate estimate = difference.spread();
    const double halfWidth = difference.criticalValue() * difference.standardError();
    estimate.low = estimate.mean - halfWidth;
    estimate.high = estimate.mean + halfWidth;
    return estimate;
}

bool Jackknife::allAlike(const std::vector<const Jackknife*>& members) {
    if (members.empty() || members.front()->values_.empty()) {
        return true;
    }
    const auto count = static_cast<double>(members.size());
    Jackknife total = *members.front();
    for (std::size_t index = 1; index < members.size(); ++index) {
        total.addScaled(*members[index], 1);
    }
    return std::ranges::all_of(members, [&](const Jackknife* member) {
        Jackknife difference = *member;
        difference.addScaled(total, -1 / count);
        const double error = difference.standardError() * difference.criticalValue() / kNormalCritical;
        const double p = normalTails(difference.spread().mean / (error + kRounding));
        return p * count >= 0.05;  // Bonferroni's correction.
    });
}

void Jackknife::addScaled(const Jackknife& other, double factor) {
    const auto add = [&](double own, double others) { return own + factor * others; };
    std::ranges::transform(values_, other.values_, values_.begin(), add);
    std::ranges::transform(shifts_, other.shifts_, shifts_.begin(), add);
    pairVariance_ += factor * factor * other.pairVariance_;
}

Estimate Jackknife::spread() const {
    return meanAndDeviation(values_);
}

double Jackknife::standardError() const {
    const double squares = std::inner_product(shifts_.begin(), shifts_.end(), shifts_.begin(), pairVariance_);
    return std::sqrt(squares * varianceFactor(*plan_, values_.size())) / static_cast<double>(values_.size());
}

double Jackknife::criticalValue() const {
    const auto people = std::ranges::count_if(shifts_, [](double shift) { return shift != 0; });
    const double freedom = std::max(static_cast<double>(people) - 2, 2.0);
    return studentQuantile(0.975, freedom);
}

Estimate shareInterval(double share, double people, double critical) {
    const double weight = critical * critical / people;
    const double halfWidth = std::sqrt(weight * share * (1 - share) + weight * weight / 4);
    return {.mean = share,
            .low = std::max(0.0, (share + weight / 2 - halfWidth) / (1 + weight)),
            .high = std::min(1.0, (share + weight / 2 + halfWidth) / (1 + weight))};
}

double permutationP(double observed, const std::vector<double>& permuted) {
    if (permuted.empty() || std::isnan(observed)) {
        return kUnknown;
    }
    const auto lower = std::ranges::count_if(permuted, [&](double value) { return value < observed - kRounding; });
    return 1 - static_cast<double>(lower) / static_cast<double>(permuted.size() + 1);
}

}  // namespace cohortex
