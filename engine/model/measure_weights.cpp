#include "engine/model/measure_weights.h"

#include "engine/core/descriptives.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// Above 0, so that people keep their order where no measure seems to help.
constexpr double kLeastWeight = 1e-3;

/// Measures' correlations with the truth differ by about 0.1, and cross-validation estimates each with a variance of
/// about 2 / n. With this many subjects the two are equal, and a measure's own estimate gets half the say.
constexpr double kSubjectsForHalfTrust = 200;

/// By ranks, so that one wild scan neither condemns a measure nor commends it. `truth` has unit length.
double rankCorrelation(const Matrix& scores, const Eigen::VectorXd& truth) {
    Eigen::MatrixXd ranks(scores.rows(), scores.cols());
    for (int group = 0; group < scores.cols(); ++group) {
        ranks.col(group) = centredRanks(listOf(scores.col(group)));
    }
    return ranks.reshaped().normalized().dot(truth);
}

/// Grows as the distance between the groups does, to which the best weights are proportional. A correlation levels
/// off instead, and the sooner the more the groups differ in size.
double meritOf(const Matrix& scores, const Matrix& ideal) {
    constexpr double kMostBelieved = 0.98;
    const Eigen::VectorXd truth = ideal.cast<double>().reshaped().normalized();
    const double attainable = std::max(rankCorrelation(ideal, truth), 1e-9);
    return std::atanh(std::clamp(rankCorrelation(scores, truth) / attainable, -kMostBelieved, kMostBelieved));
}

}  // namespace

MeasureWeights weighMeasures(const std::vector<Matrix>& scores, const Matrix& ideal) {
    const auto count = std::ssize(scores);
    Eigen::MatrixXd standard(ideal.size(), count);
    Eigen::VectorXd scales(count);
    Eigen::VectorXd merits(count);
    const Eigen::VectorXd truth = ideal.cast<double>().reshaped();
    for (int measure = 0; measure < count; ++measure) {
        standard.col(measure) =
            (scores[measure].rowwise() - scores[measure].colwise().mean()).cast<double>().reshaped();
        const double length = standard.col(measure).norm();
        scales[measure] = length > 0 ? 1 / length : 0;
        standard.col(measure) *= scales[measure];
        merits[measure] = meritOf(scores[measure], ideal);
    }
    const Eigen::VectorXd fits = standard.transpose().lazyProduct(truth.normalized());
    const double trust =
        static_cast<double>(ideal.rows()) / (static_cast<double>(ideal.rows()) + kSubjectsForHalfTrust);
    const double usual = std::max(merits.mean(), 20 * kLeastWeight);
    Eigen::VectorXd shares = (usual + trust * (merits.array() - merits.mean())).max(kLeastWeight);
    shares /= shares.sum();
    const double spread = std::max(standard.lazyProduct(shares).squaredNorm(), 1e-20);
    const double gain = std::max(shares.dot(fits) / spread, kLeastWeight);
    const Eigen::VectorXd weights = gain * truth.norm() * shares.cwiseProduct(scales);
    return {{weights.begin(), weights.end()}, {shares.begin(), shares.end()}};
}

}  // namespace cohortex
