#include "engine/analysis/prediction/calibration.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cohortex {
namespace {

struct LogisticCurve {
    double slope = 0;
    double intercept = 0;
};

double curveAt(const LogisticCurve& curve, double score) {
    // Bounded, so that the probabilities of a wild score still have a sum above 0.
    return 1 / (1 + std::exp(-std::clamp(curve.slope * score + curve.intercept, -30.0, 30.0)));
}

/// Platt's targets fall short of 0 and 1, so that a perfect separation of few people gives no certainty.
std::vector<double> plattTargets(const std::vector<int>& groups, int group) {
    const double members = std::ranges::count(groups, group);
    const double others = groups.size() - members;
    std::vector<double> targets(groups.size());
    std::ranges::transform(groups, targets.begin(),
                           [&](int own) { return own == group ? (members + 1) / (members + 2) : 1 / (others + 2); });
    return targets;
}

/// On standardised scores the likelihood's curvature is at most 1/4, so steps of four gradients always improve it.
LogisticCurve fitCurve(const Eigen::VectorXd& scores, const std::vector<double>& targets) {
    constexpr int kMaxSteps = 5000;
    constexpr double kTolerance = 1e-7;
    const double count = scores.size();
    const double share = std::accumulate(targets.begin(), targets.end(), 0.0) / count;
    const double mean = scores.mean();
    const double deviation = std::sqrt((scores.array() - mean).square().mean());
    LogisticCurve curve{0, std::log(share / (1 - share))};
    if (deviation == 0) {
        return curve;
    }
    for (int step = 0; step < kMaxSteps; ++step) {
        LogisticCurve gradient;
        for (int subject = 0; subject < scores.size(); ++subject) {
            const double standard = (scores[subject] - mean) / deviation;
            const double error = (targets[subject] - curveAt(curve, standard)) / count;
            gradient.slope += error * standard;
            gradient.intercept += error;
        }
        const LogisticCurve next{std::max(0.0, curve.slope + 4 * gradient.slope),
                                 curve.intercept + 4 * gradient.intercept};
        if (std::hypot(next.slope - curve.slope, next.intercept - curve.intercept) < kTolerance) {
            break;
        }
        curve = next;
    }
    return {curve.slope / deviation, curve.intercept - curve.slope * mean / deviation};
}

}  // namespace

std::vector<double> Calibration::probabilities(const RowVector& scores) const {
    std::vector<double> result(slopes.size());
    for (int group = 0; group < result.size(); ++group) {
        result[group] = curveAt({slopes[group], intercepts[group]}, scores[group]);
    }
    const double sum = std::accumulate(result.begin(), result.end(), 0.0);
    for (double& probability : result) {
        probability /= sum;
    }
    return result;
}

Calibration fitCalibration(const Matrix& scores, const std::vector<int>& groups) {
    Calibration calibration;
    for (int group = 0; group < scores.cols(); ++group) {
        const LogisticCurve curve = fitCurve(scores.col(group).cast<double>(), plattTargets(groups, group));
        calibration.slopes.push_back(curve.slope);
        calibration.intercepts.push_back(curve.intercept);
    }
    return calibration;
}

}  // namespace cohortex
