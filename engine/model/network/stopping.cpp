#include "engine/model/network/stopping.h"

#include <algorithm>
#include <span>

namespace cohortex {
namespace {

/// Before this the network has barely left its start, and a peak of the validation AUC is luck.
constexpr int kWarmUpSteps = 20;
constexpr int kPatienceSteps = 10;
constexpr int kAimedWarmUpSteps = 6;
constexpr int kAimedPatienceSteps = 4;
constexpr int kMostSteps = 1500;
constexpr int kSettlingSteps = 100;
constexpr double kSettledGain = 0.01;

/// A network from random weights can lie on a plateau for hundreds of steps before it learns anything.
constexpr double kFallenShare = 0.5;

int epochsFor(int steps, int stepsPerEpoch) {
    return (steps + stepsPerEpoch - 1) / stepsPerEpoch;
}

double meanLoss(std::span<const EpochReport> epochs) {
    double sum = 0;
    for (const EpochReport& epoch : epochs) {
        sum += epoch.loss;
    }
    return sum / static_cast<double>(epochs.size());
}

}  // namespace

int bestEpoch(const std::vector<EpochReport>& history, StoppingRule rule) {
    const auto first =
        std::min<std::ptrdiff_t>(epochsFor(rule.aimed ? kAimedWarmUpSteps : kWarmUpSteps, rule.stepsPerEpoch),
                                 std::ssize(history)) -
        1;
    return std::ranges::max_element(history.begin() + first, history.end(), {}, &EpochReport::validationMetric)->epoch;
}

bool validationHasPeaked(const std::vector<EpochReport>& history, StoppingRule rule) {
    const int epochs = static_cast<int>(history.size());
    const int patience = std::max(2, epochsFor(rule.aimed ? kAimedPatienceSteps : kPatienceSteps, rule.stepsPerEpoch));
    return epochs - bestEpoch(history, rule) >= patience || epochs * rule.stepsPerEpoch >= kMostSteps;
}

bool lossHasSettled(const std::vector<EpochReport>& history, int stepsPerEpoch) {
    const int epochs = static_cast<int>(history.size());
    const int span = epochsFor(kSettlingSteps, stepsPerEpoch);
    if (epochs * stepsPerEpoch >= kMostSteps) {
        return true;
    }
    if (epochs < 3 * span) {
        return false;
    }
    const auto recent = std::span(history).last(2 * span);
    const double gain = meanLoss(recent.first(span)) - meanLoss(recent.last(span));
    return meanLoss(recent.last(span)) < kFallenShare * history.front().loss &&
           gain < kSettledGain * meanLoss(std::span(history).first(span));
}

}  // namespace cohortex
