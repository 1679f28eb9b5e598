#include "engine/analysis/prediction/calibration.h"

#include "engine/core/distributions.h"
#include "engine/core/linear_algebra.h"

#include <algorithm>
#include <cmath>
#include <map>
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

/// From the likelihood's curvature, and from how the clusters really disagree, of which there may be too few to tell.
std::array<Eigen::Matrix2d, 2> curveSpreads(const LogisticCurve& curve, const Eigen::VectorXd& scores,
                                            const std::vector<double>& targets, const std::vector<int>& clusters) {
    Eigen::Matrix2d curvature = Eigen::Matrix2d::Zero();
    std::map<int, Eigen::Vector2d> pulls;
    for (int subject = 0; subject < scores.size(); ++subject) {
        const Eigen::Vector2d terms(1, scores[subject]);
        const double probability = curveAt(curve, scores[subject]);
        curvature += probability * (1 - probability) * terms * terms.transpose();
        pulls.try_emplace(clusters[subject], 0, 0).first->second += (targets[subject] - probability) * terms;
    }
    Eigen::Matrix2d disagreement = Eigen::Matrix2d::Zero();
    for (const auto& [cluster, pull] : pulls) {
        disagreement += pull * pull.transpose();
    }
    const Eigen::Matrix2d inverse = solveLeastSquares(curvature, Eigen::Matrix2d::Identity());
    const double freedom = std::max(1.0, static_cast<double>(pulls.size()) - 1);
    return {std::pow(studentQuantile(0.975, static_cast<double>(scores.size())), 2) * inverse,
            std::pow(studentQuantile(0.975, freedom), 2) * (freedom + 1) / freedom * inverse * disagreement * inverse};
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

Estimate Calibration::probability(const RowVector& scores, int group) const {
    Estimate estimate{.mean = probabilities(scores)[group]};
    if (!spreads.empty()) {
        const Eigen::Vector2d terms(1, scores[group]);
        const auto& [byCurvature, byClusters] = spreads[group];
        const LogisticCurve around{1, std::log(estimate.mean / (1 - estimate.mean))};
        const double halfWidth = std::sqrt(std::max(terms.dot(byCurvature * terms), terms.dot(byClusters * terms)));
        estimate.low = curveAt(around, -halfWidth);
        estimate.high = curveAt(around, halfWidth);
    }
    return estimate;
}

Calibration fitCalibration(const Matrix& scores, const std::vector<int>& groups, const std::vector<int>& clusters) {
    Calibration calibration;
    for (int group = 0; group < scores.cols(); ++group) {
        const Eigen::VectorXd own = scores.col(group).cast<double>();
        const std::vector<double> targets = plattTargets(groups, group);
        const LogisticCurve curve = fitCurve(own, targets);
        calibration.spreads.push_back(curveSpreads(curve, own, targets, clusters));
        calibration.slopes.push_back(curve.slope);
        calibration.intercepts.push_back(curve.intercept);
    }
    return calibration;
}

double predictionReach(const Eigen::VectorXf& predictions, const std::vector<double>& truths) {
    std::vector<double> misses(truths.size());
    std::ranges::transform(predictions, truths, misses.begin(),
                           [](float prediction, double truth) { return std::abs(prediction - truth); });
    std::ranges::sort(misses);
    return misses[std::min(misses.size() * 95 / 100, misses.size() - 1)];
}

}  // namespace cohortex
