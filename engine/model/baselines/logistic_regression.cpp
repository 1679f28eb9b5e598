#include "engine/model/baselines/logistic_regression.h"

#include "engine/core/linear_algebra.h"
#include "engine/model/baselines/logistic_solver.h"
#include "engine/model/inner_folds.h"

namespace cohortex {
namespace {

constexpr std::array kRegularisationGrid{8.0, 2.0, 0.5, 0.125, 0.03, 0.008};
constexpr double kRegularisationUnchosen = 0.5;

// The squared gradient for each subject at which a fit is done. Comparing regularisations needs fewer digits.
constexpr double kChoosingTolerance = 1e-5;
constexpr double kFinalTolerance = 1e-9;

/// For each regularisation, every subject's logits while held out.
std::vector<Matrix> heldOutLogits(const KernelProduct& kernel, const TrainingSet& training,
                                  const std::vector<InnerFold>& folds, const std::vector<double>& grid,
                                  const Job& job) {
    std::vector<LogisticProblem> problems;
    for (const double regularisation : grid) {
        for (const InnerFold& fold : folds) {
            problems.push_back({fold.fitted, regularisation});
        }
    }
    const auto solutions = solveLogistic(kernel, training, problems, kChoosingTolerance, job);
    std::vector<Matrix> logits(grid.size(), Matrix(training.size(), training.groupCount));
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const std::vector<int>& heldOut = folds[index % folds.size()].heldOut;
        logits[index / folds.size()](heldOut, Eigen::all) = solutions[index].logits()(Eigen::all, heldOut).transpose();
    }
    return logits;
}

double logLoss(const Matrix& logits, const std::vector<int>& groups) {
    const Matrix chances = probabilitiesOf(logits);
    double loss = 0;
    for (int subject = 0; subject < chances.rows(); ++subject) {
        loss -= std::log(chances(subject, groups[subject]));
    }
    return loss;
}

LogisticFit fitWithKernel(const KernelProduct& unscaled, float meanSquare, const TrainingSet& training,
                          double regularisation, const FitContext& context) {
    meanSquare = std::max(meanSquare, 1e-20F);
    const KernelProduct kernel = [&](const MatrixView& rows) -> Matrix { return unscaled(rows) / meanSquare; };
    LogisticFit fit;
    const auto folds = innerFolds(training, context.random.derive("folds", 0));
    if (folds.size() > 1 && (regularisation == 0 || context.validate)) {
        const auto grid = regularisation > 0 ? std::vector{regularisation}
                                             : std::vector(kRegularisationGrid.begin(), kRegularisationGrid.end());
        const auto logits = heldOutLogits(kernel, training, folds, grid, context.job);
        const auto losses = convertAll(logits, [&](const Matrix& each) { return logLoss(each, training.groups); });
        const auto best = std::ranges::min_element(losses) - losses.begin();
        regularisation = grid[best];
        fit.heldOutLogits = logits[best];
    }
    const std::vector<int> everyone = foldWithEveryone(training).fitted;
    const DualPoint point =
        solveLogistic(kernel, training, {{everyone, regularisation > 0 ? regularisation : kRegularisationUnchosen}},
                      kFinalTolerance, context.job)
            .front();
    fit.onProducts = {point.coefficients / meanSquare, point.intercepts.transpose()};
    fit.trainingLogits = point.logits().transpose();
    return fit;
}

Matrix logOdds(const Matrix& chances) {
    return chances.array().max(1e-30F).log() - (1 - chances.array()).max(1e-7F).log();
}

}  // namespace

Matrix probabilitiesOf(const Matrix& logits) {
    Matrix chances = logits.transpose();
    softmaxColumns(chances);
    return chances.transpose();
}

Matrix oddsAbove(const Matrix& chances, const Matrix& usual) {
    return logOdds(chances).rowwise() - logOdds(usual).row(0);
}

Matrix LogisticRegression::logits(const Matrix& features) const {
    return rowProducts(features, weights).rowwise() + intercepts.row(0);
}

LogisticRegression LogisticFit::onFeatures(const Matrix& trainingFeatures) const {
    return {product(onProducts.weights, trainingFeatures), onProducts.intercepts};
}

LogisticFit fitLogistic(const Matrix& features, const TrainingSet& training, double regularisation,
                        const FitContext& context) {
    if (features.rows() <= features.cols()) {
        return fitLogisticOnProducts(rowProducts(features), training, regularisation, context);
    }
    // With more people than features, the way through the weights is the shorter one.
    const Matrix byFeature = features.transpose();
    return fitWithKernel([&](const MatrixView& rows) { return product(product(rows, features), byFeature); },
                         features.rowwise().squaredNorm().mean(), training, regularisation, context);
}

LogisticFit fitLogisticOnProducts(const Matrix& products, const TrainingSet& training, double regularisation,
                                  const FitContext& context) {
    return fitWithKernel([&](const MatrixView& rows) { return product(rows, products); }, products.diagonal().mean(),
                         training, regularisation, context);
}

}  // namespace cohortex
