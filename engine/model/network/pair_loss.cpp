#include "engine/model/network/pair_loss.h"

#include "engine/core/products.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kVarianceMargin = 1;  // Ma et al., equation 6
constexpr double kGlobalMargin = 0.6;  // Ktena et al.
constexpr double kGlobalWeight = 0.35;
constexpr int kPairRun = 256;

using PairRun = Eigen::Array<float, 1, Eigen::Dynamic, Eigen::RowMajor, 1, kPairRun>;

/// Visits the pairs in short runs of (scores, 1 for the same group and -1 otherwise), which vectorise on the stack.
template <typename Visit>
void forEachPairRun(std::span<const int> groups, MutableMatrixView& scores, const Visit& visit) {
    PairRun signs;
    for (int row = 1; row < scores.rows(); ++row) {
        for (int first = 0; first < row; first += kPairRun) {
            const int count = std::min(kPairRun, row - first);
            signs =
                1 -
                2 * (Eigen::RowVectorXi::Map(&groups[first], count).array() - groups[row]).cast<float>().abs().min(1);
            visit(Eigen::Map<Eigen::Array<float, 1, Eigen::Dynamic>>(&scores(row, first), count), signs);
        }
    }
}

double marginLoss(Loss loss, std::span<const int> groups, MutableMatrixView& scores) {
    const auto share = static_cast<float>(2.0 / static_cast<double>(scores.rows() * (scores.rows() - 1)));
    double sum = 0;
    forEachPairRun(groups, scores, [&](auto run, const PairRun& signs) {
        const PairRun margins = run * signs;
        if (loss == Loss::Hinge) {
            const PairRun shortfall = (1 - margins).max(0);
            sum += shortfall.sum();
            run = -share * signs * (shortfall * 1e30F).min(1);  // A step function that vectorises.
        } else {
            const PairRun softplus = (-margins).max(0) + (1 + (-margins.abs()).exp()).log();
            sum += softplus.sum();
            run = share * signs * ((-softplus).exp() - 1);
        }
    });
    return sum * share;
}

struct PairMoments {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(const PairRun& scores, const PairRun& included) {
        count += included.sum();
        sum += (scores * included).cast<double>().sum();
        squares += (scores * included).cast<double>().square().sum();
    }
    double share() const { return count > 0 ? 1 / count : 0; }
    double mean() const { return sum * share(); }
    double variance() const { return squares * share() - mean() * mean(); }
};

double momentLoss(Loss loss, std::span<const int> groups, MutableMatrixView& scores) {
    PairMoments alike;
    PairMoments unlike;
    forEachPairRun(groups, scores, [&](const auto& run, const PairRun& signs) {
        alike.add(run, signs.max(0));
        unlike.add(run, (-signs).max(0));
    });
    const bool global = loss == Loss::Global;
    const double allowedVariance = global ? 0 : kVarianceMargin / 2;
    const double shortfall = (global ? kGlobalMargin : kVarianceMargin) - (alike.mean() - unlike.mean());
    const bool gapCounts = shortfall > 0 && alike.count > 0 && unlike.count > 0;
    const double gapWeight = gapCounts ? (global ? kGlobalWeight : 1) : 0;
    const auto derivative = [&](const PairMoments& moments, double gapSign, const PairRun& run) -> PairRun {
        const auto varianceSlope = static_cast<float>(moments.variance() > allowedVariance ? 2 * moments.share() : 0);
        return varianceSlope * (run - static_cast<float>(moments.mean())) -
               static_cast<float>(gapSign * gapWeight * moments.share());
    };
    forEachPairRun(groups, scores, [&](auto run, const PairRun& signs) {
        run = signs.max(0) * derivative(alike, 1, run) + (-signs).max(0) * derivative(unlike, -1, run);
    });
    return std::max(alike.variance() - allowedVariance, 0.0) + std::max(unlike.variance() - allowedVariance, 0.0) +
           gapWeight * shortfall;
}

}  // namespace

double pairLoss(Loss loss, std::span<const int> groups, MutableMatrixView scores) {
    const bool byMargin = loss == Loss::Logistic || loss == Loss::Hinge;
    const double value = byMargin ? marginLoss(loss, groups, scores) : momentLoss(loss, groups, scores);
    mirrorLowerTriangle(scores);
    scores.diagonal().setZero();
    return value;
}

double differenceLoss(const RowVector& scores, const MatrixView& embeddings, Matrix& gradient) {
    gradient = embeddings - scores.transpose();
    gradient.array() -= gradient.mean();
    const auto others = static_cast<float>(std::max<Eigen::Index>(scores.size() - 1, 1));
    const double loss = gradient.squaredNorm() / others;
    gradient *= 2 / others;
    return loss;
}

}  // namespace cohortex
