#include "engine/model/measure_weights.h"

#include "engine/core/descriptives.h"
#include "engine/core/lists.h"
#include "engine/model/classification.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cohortex {
namespace {

/// Above 0, so that people keep their order where no measure seems to help.
constexpr double kLeastGain = 1e-3;

/// The folds share their training subjects, so a cross-validated figure varies more than one from a single test set.
constexpr double kVarianceOfFolds = 1.5;

/// What the scores should be, in their own form and measured from neutral.
Matrix idealScores(const TrainingSet& training) {
    Matrix ideal = Matrix::Zero(std::ssize(training.groups), training.groupCount);
    if (training.hasContinuousTarget()) {
        ideal.col(1) = training.scale.deviation * training.scores.transpose();
        ideal.col(0) = -ideal.col(1);
        return ideal;
    }
    for (int subject = 0; const int group : training.groups) {
        ideal(subject++, group) = 1;
    }
    return ideal.rowwise() - ideal.colwise().mean();
}

/// Cohen's d, or its equivalent for a score. By ranks, so that one wild scan neither condemns a measure nor commends
/// it.
double separationOf(const Matrix& scores, const TrainingSet& training) {
    if (training.hasContinuousTarget()) {
        const auto ranks = [](const auto& values) { return centredRanks(listOf(values)).normalized().eval(); };
        const double r = std::clamp(ranks(scores.col(1)).dot(ranks(training.scores)), -0.98, 0.98);
        return 2 * r / std::sqrt(1 - r * r);
    }
    const double auc = evidenceAuc(scores, training.groups);
    return std::isnan(auc) ? 0 : std::numbers::sqrt2 * quantile(boost::math::normal(), std::clamp(auc, 0.01, 0.99));
}

/// Of that separation. It is the smallest group that limits what the folds can show.
double varianceOfSeparation(const TrainingSet& training) {
    const auto people = static_cast<double>(training.groups.size());
    if (training.hasContinuousTarget()) {
        return kVarianceOfFolds * 4 / people;
    }
    double sum = 0;
    const auto groups = groupedBy(training.groups, std::identity());
    for (const std::vector<int>& group : groups) {
        const auto inside = static_cast<double>(group.size());
        sum += 1 / inside + 1 / std::max(people - inside, 1.0);
    }
    const auto count = static_cast<double>(groups.size());
    return kVarianceOfFolds * sum / count / std::max(count - 1, 1.0);
}

/// The deviation that the target leaves unexplained, with each group counting alike. The deviation of all scores would
/// not do: it grows with the separation, and so holds the best measure back.
double noiseOf(const Matrix& centred, const TrainingSet& training) {
    Matrix variances;
    if (training.hasContinuousTarget()) {
        const RowVector direction = training.scores.normalized();
        variances = (centred - direction.transpose().lazyProduct(direction.lazyProduct(centred).eval())).cwiseAbs2();
    } else {
        const auto means = [&](const Matrix& rows) {
            return groupMeansOf(rows, training.groups, training.groupCount).values;
        };
        variances = means(centred.cwiseAbs2()) - means(centred).cwiseAbs2();
    }
    // Votes can be unanimous within each group.
    constexpr double kLeastShareOfVariance = 0.01;
    return std::sqrt(std::max<double>(variances.mean(), kLeastShareOfVariance * centred.cwiseAbs2().mean()));
}

/// The posterior means of separations that were `seen` with this variance. The true ones are taken to be normal and
/// positive, with a centre and a spread that are unknown. Measures thus weigh alike unless they differ beyond chance.
Eigen::ArrayXd believed(const Eigen::ArrayXd& seen, double variance) {
    const boost::math::normal normal;
    // Far below chance means no more than useless.
    const Eigen::ArrayXd bounded = seen.max(-3 * std::sqrt(variance));
    Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(seen.size());
    double total = 0;
    for (int step = 0; step <= 12; ++step) {
        const double centre = 0.25 * step;
        for (const double spread : {0.1, 0.2, 0.35, 0.5, 0.75, 1.0}) {
            const double both = variance + spread * spread;
            const double deviation = spread * std::sqrt(variance / both);
            const Eigen::ArrayXd means = centre + spread * spread / both * (bounded - centre);
            const Eigen::ArrayXd positive = means.unaryExpr([&](double mean) { return cdf(normal, mean / deviation); });
            const Eigen::ArrayXd atZero = means.unaryExpr([&](double mean) { return pdf(normal, mean / deviation); });
            const double likelihood = std::exp(-(bounded - centre).square().sum() / (2 * both)) *
                                      (positive / (std::sqrt(both) * cdf(normal, centre / spread))).prod();
            sum += likelihood * (means + deviation * atZero / positive);
            total += likelihood;
        }
    }
    return sum / total;
}

}  // namespace

MeasureWeights weighMeasures(const std::vector<Matrix>& scores, const TrainingSet& training) {
    const auto count = std::ssize(scores);
    const Eigen::VectorXd truth = idealScores(training).cast<double>().reshaped();
    Eigen::MatrixXd standard(truth.size(), count);
    Eigen::VectorXd scales(count);
    Eigen::ArrayXd separations(count);
    for (int measure = 0; measure < count; ++measure) {
        const Matrix centred = scores[measure].rowwise() - scores[measure].colwise().mean();
        const double noise = noiseOf(centred, training);
        scales[measure] = noise > 0 ? 1 / noise : 0;
        standard.col(measure) = scales[measure] * centred.cast<double>().reshaped();
        separations[measure] = separationOf(scores[measure], training);
    }
    Eigen::VectorXd shares = believed(separations, varianceOfSeparation(training));
    shares /= shares.sum();
    const Eigen::VectorXd sum = standard.lazyProduct(shares);
    const double length = std::max(sum.norm(), 1e-10);
    const double gain = std::max(sum.dot(truth.normalized()) / length, kLeastGain) * truth.norm() / length;
    const Eigen::VectorXd weights = gain * shares.cwiseProduct(scales);
    return {listOf(weights), listOf(shares)};
}

}  // namespace cohortex
