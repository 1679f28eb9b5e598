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

/// Squared errors curve four times as much as the logistic loss at its steepest.
constexpr double kRidgeFactor = 4;

/// Scaled so that its diagonal averages 1.
struct Kernel {
    KernelProduct unscaled;
    float meanSquare;

    float scale() const { return std::max(meanSquare, 1e-20F); }
    Matrix operator()(const MatrixView& rows) const { return unscaled(rows) / scale(); }
};

Kernel kernelOfProducts(const Matrix& products) {
    return {[&products](const MatrixView& rows) { return product(rows, products); }, products.diagonal().mean()};
}

Kernel kernelOfFeatures(const Matrix& features) {
    const float meanSquare = features.rowwise().squaredNorm().mean();
    if (features.rows() <= features.cols()) {
        return {[products = std::make_shared<Matrix>(rowProducts(features))](const MatrixView& rows) {
                    return product(rows, *products);
                },
                meanSquare};
    }
    // With more people than features, the way through the weights is the shorter one.
    return {[&features, byFeature = std::make_shared<Matrix>(features.transpose())](const MatrixView& rows) {
                return product(product(rows, features), *byFeature);
            },
            meanSquare};
}

/// Writes the logits of those whom the folds hold out, for each regularisation.
void holdOutFolds(const Kernel& kernel, const TrainingSet& training, std::span<const Split> folds,
                  const std::vector<double>& grid, const Job& job, std::vector<Matrix>& logits) {
    std::vector<LogisticProblem> problems;
    for (const double regularisation : grid) {
        for (const Split& fold : folds) {
            problems.push_back({fold.train, regularisation});
        }
    }
    const auto solutions = solveLogistic(kernel, training, problems, kChoosingTolerance, job);
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const std::vector<int>& heldOut = folds[index % folds.size()].test;
        logits[index / folds.size()](heldOut, Eigen::all) = solutions[index].logits()(Eigen::all, heldOut).transpose();
    }
}

double regressionLoss(const Matrix& logits, const TrainingSet& training) {
    if (training.hasContinuousTarget()) {
        return (logits.transpose() - training.scores).squaredNorm();
    }
    const Matrix chances = probabilitiesOf(logits);
    double loss = 0;
    for (int subject = 0; subject < chances.rows(); ++subject) {
        loss -= std::log(chances(subject, training.groups[subject]));
    }
    return loss;
}

LogisticFit fitWithKernel(const Kernel& kernel, const TrainingSet& training, double regularisation,
                          const FitContext& context, const FoldFeatures& foldFeatures) {
    LogisticFit fit;
    const auto folds = innerFolds(training, context.random.derive("folds", 0));
    if (folds.size() > 1 && (regularisation == 0 || context.validate)) {
        const auto scaled = [&](double one) { return training.hasContinuousTarget() ? kRidgeFactor * one : one; };
        const auto grid = regularisation > 0
                              ? std::vector{regularisation}
                              : convertAll(std::vector(kRegularisationGrid.begin(), kRegularisationGrid.end()), scaled);
        std::vector logits(grid.size(), Matrix(training.size(), training.outputCount()));
        if (foldFeatures) {
            for (const Split& fold : folds) {
                holdOutFolds(kernelOfFeatures(foldFeatures(fold)), training, {&fold, 1}, grid, context.job, logits);
            }
        } else {
            holdOutFolds(kernel, training, folds, grid, context.job, logits);
        }
        const auto losses = convertAll(logits, [&](const Matrix& each) { return regressionLoss(each, training); });
        const auto best = std::ranges::min_element(losses) - losses.begin();
        regularisation = grid[best];
        fit.heldOutLogits = logits[best];
    }
    const std::vector<int> everyone = foldWithEveryone(training).train;
    const DualPoint point =
        solveLogistic(kernel, training, {{everyone, regularisation > 0 ? regularisation : kRegularisationUnchosen}},
                      kFinalTolerance, context.job)
            .front();
    fit.onProducts = {point.coefficients / kernel.scale(), point.intercepts.transpose()};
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
                        const FitContext& context, const FoldFeatures& foldFeatures) {
    return fitWithKernel(kernelOfFeatures(features), training, regularisation, context, foldFeatures);
}

LogisticFit fitLogisticOnProducts(const Matrix& products, const TrainingSet& training, double regularisation,
                                  const FitContext& context) {
    return fitWithKernel(kernelOfProducts(products), training, regularisation, context, {});
}

}  // namespace cohortex
