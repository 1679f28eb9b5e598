#include "engine/analysis/prediction/calibration.h"

#include "engine/core/descriptives.h"
#include "engine/core/distributions.h"
#include "engine/core/linear_algebra.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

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
std::vector<Eigen::MatrixXd> curveCovariances(const LogisticCurve& curve, const Eigen::VectorXd& scores,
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
    std::vector<double> result(curves.size());
    for (int group = 0; group < result.size(); ++group) {
        result[group] = curveAt(curves[group], scores[group]);
    }
    const double sum = std::accumulate(result.begin(), result.end(), 0.0);
    for (double& probability : result) {
        probability /= sum;
    }
    return result;
}

Estimate Calibration::probability(const RowVector& scores, int group) const {
    Estimate estimate{.mean = probabilities(scores)[group]};
    if (hasIntervals()) {
        const Eigen::Vector2d terms(1, scores[group]);
        double margin = 0;
        for (const Eigen::MatrixXd& covariance : curves[group].covariances) {
            margin = std::fmax(margin, std::sqrt(terms.dot(Eigen::Matrix2d(covariance) * terms)));
        }
        const LogisticCurve around{1, std::log(estimate.mean / (1 - estimate.mean))};
        estimate.low = curveAt(around, -margin);
        estimate.high = curveAt(around, margin);
    }
    return estimate;
}

void Calibration::checkStored() const {
    requireMatch(!curves.empty() && histogram.rows() == std::ssize(curves));
    for (const LogisticCurve& curve : curves) {
        for (const Eigen::MatrixXd& covariance : curve.covariances) {
            requireMatch(covariance.rows() == 2 && covariance.cols() == 2);
        }
    }
}

Calibration fitCalibration(const Matrix& scores, const Target& target, const std::vector<int>& clusters) {
    const std::vector<int> rows = indicesWhere(scores.rows(), [&](int row) { return scores.row(row).allFinite(); });
    const Target truth = target.takenFrom(rows);
    Calibration calibration;
    for (int group = 0; group < scores.cols(); ++group) {
        const Eigen::VectorXd own = scores(rows, group).cast<double>();
        const std::vector<double> targets = plattTargets(truth.groups, group);
        LogisticCurve& curve = calibration.curves.emplace_back(fitCurve(own, targets));
        curve.covariances = curveCovariances(curve, own, targets, itemsAt(clusters, rows));
    }
    const auto outputs = convertAll(rows, [&](int row) -> double { return scores(row, target.positiveGroup); });
    const auto [least, most] = calibration.range = roundedRange(outputs);
    const int bins = std::clamp(static_cast<int>(std::sqrt(rows.size())), 6, 24);
    calibration.histogram.setZero(scores.cols(), bins);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double along = most > least ? (outputs[row] - least) / (most - least) : 0;
        ++calibration.histogram(truth.groups[row], std::clamp(static_cast<int>(along * bins), 0, bins - 1));
    }
    if (truth.isContinuous()) {
        auto misses = convertAll(indicesBelow(std::ssize(rows)),
                                 [&](int row) { return std::abs(outputs[row] - truth.value(row)); });
        std::ranges::sort(misses);
        calibration.halfWidth = misses[misses.size() * 95 / 100];
    }
    return calibration;
}

}  // namespace cohortex
