#include "engine/model/baselines/logistic_regression.h"

#include "engine/core/linear_algebra.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr std::array kRegularisationGrid{8.0, 2.0, 0.5, 0.125, 0.03, 0.008};
constexpr double kRegularisationUnchosen = 0.5;
constexpr int kMaxSolverSteps = 300;

/// Subjects x groups.
using Table = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic>;

Table softmaxRows(const Table& logits) {
    const Table exponentials = (logits.colwise() - logits.rowwise().maxCoeff()).exp();
    return exponentials.colwise() / exponentials.rowwise().sum();
}

/// The weights are a sum of the subjects' features, so they are held as its coefficients, and the solver touches only
/// the subjects x subjects kernel, however many edges there are.
struct DualPoint {
    Table coefficients;
    Table products;  ///< kernel * coefficients
    Table intercepts;

    Table logits() const { return products.rowwise() + intercepts.row(0); }
    double dot(const DualPoint& other) const {
        return (coefficients * other.products).sum() + (intercepts * other.intercepts).sum();
    }
    void add(double scale, const DualPoint& other) {
        coefficients += scale * other.coefficients;
        products += scale * other.products;
        intercepts += scale * other.intercepts;
    }
};

/// Nonlinear conjugate gradients on the subjects of one fold. The logits of the others come along for free.
class DualSolver {
public:
    DualSolver(const Matrix& kernel, const TrainingSet& training, const std::vector<int>& fitted)
        : kernel_(kernel), targets_(Table::Zero(training.size(), training.groupCount)),
          counted_(Eigen::ArrayXd::Zero(training.size())), point_{targets_, targets_, targets_.topRows(1)} {
        for (const int subject : fitted) {
            targets_(subject, training.groups[subject]) = 1;
            counted_[subject] = 1;
        }
    }

    /// Starts from the previous solution.
    const DualPoint& solve(double regularisation, const Job& job) {
        regularisation_ = regularisation;
        DualPoint gradient = gradientAtPoint();
        DualPoint direction = gradient;
        for (int step = 0; step < kMaxSolverSteps && gradient.dot(gradient) > 1e-9 * counted_.sum(); ++step) {
            job.throwIfCancelled();
            point_.add(bestStep(direction), direction);
            const DualPoint previous = std::exchange(gradient, gradientAtPoint());
            const double carried = (gradient.dot(gradient) - gradient.dot(previous)) / previous.dot(previous);
            DualPoint next = gradient;
            next.add(std::max(carried, 0.0), direction);
            direction = std::move(next);
        }
        return point_;
    }

private:
    DualPoint gradientAtPoint() const {
        const Table errors = (softmaxRows(point_.logits()) - targets_).colwise() * counted_;
        const Table coefficients = errors + regularisation_ * point_.coefficients;
        const Matrix rows = coefficients.cast<float>().transpose();
        return {coefficients, product(rows, kernel_).transpose().cast<double>(), errors.colwise().sum()};
    }

    /// Newton's method along a line, with each move of the logits bounded so that it cannot overshoot far.
    double bestStep(const DualPoint& direction) const {
        const Table start = point_.logits();
        const Table change = direction.logits();
        const double longest = 2 / std::max(change.abs().maxCoeff(), 1e-30);
        const double penaltySlope = regularisation_ * (point_.coefficients * direction.products).sum();
        const double penaltyCurvature = regularisation_ * (direction.coefficients * direction.products).sum();
        double step = 0;
        for (int round = 0; round < 3; ++round) {
            const Table chances = softmaxRows(start + step * change).colwise() * counted_;
            const double slope = ((chances - targets_) * change).sum() + penaltySlope + step * penaltyCurvature;
            const double curvature = (chances * change.square()).sum() -
                                     (chances * change).rowwise().sum().square().sum() + penaltyCurvature;
            step -= std::clamp(slope / std::max(curvature, 1e-30), -longest, longest);
        }
        return step;
    }

    const Matrix& kernel_;
    Table targets_;
    Eigen::ArrayXd counted_;
    DualPoint point_;
    double regularisation_ = 0;
};

/// For each regularisation, every subject's logits while held out.
std::vector<Matrix> heldOutLogits(const Matrix& kernel, const TrainingSet& training,
                                  const std::vector<InnerFold>& folds, const std::vector<double>& grid,
                                  const Job& job) {
    std::vector<Matrix> logits(grid.size(), Matrix(training.size(), training.groupCount));
    parallelFor(static_cast<int>(folds.size()), [&](int fold) {
        DualSolver solver(kernel, training, folds[fold].fitted);
        for (std::size_t choice = 0; choice < grid.size(); ++choice) {
            const Table all = solver.solve(grid[choice], job).logits();
            for (const int subject : folds[fold].heldOut) {
                logits[choice].row(subject) = all.row(subject).cast<float>();
            }
        }
    });
    return logits;
}

double logLoss(const Matrix& logits, const std::vector<int>& groups) {
    const Table chances = softmaxRows(logits.cast<double>());
    double loss = 0;
    for (int subject = 0; subject < chances.rows(); ++subject) {
        loss -= std::log(chances(subject, groups[subject]));
    }
    return loss;
}

}  // namespace

Matrix probabilitiesOf(const Matrix& logits) {
    return softmaxRows(logits.cast<double>()).cast<float>();
}

Matrix LogisticRegression::logits(const Matrix& features) const {
    return rowProducts(features, weights).rowwise() + intercepts.row(0);
}

LogisticFit fitLogistic(const Matrix& features, const TrainingSet& training, double regularisation,
                        const FitContext& context) {
    Matrix kernel = rowProducts(features, features);
    const float meanSquare = std::max(kernel.diagonal().mean(), 1e-20F);
    kernel /= meanSquare;

    LogisticFit fit;
    const auto folds = innerFolds(training, context.random.derive("folds", 0));
    if (folds.size() > 1) {
        const auto grid = regularisation > 0 ? std::vector{regularisation}
                                             : std::vector(kRegularisationGrid.begin(), kRegularisationGrid.end());
        const auto logits = heldOutLogits(kernel, training, folds, grid, context.job);
        const auto best =
            std::ranges::min_element(logits, {}, [&](const Matrix& each) { return logLoss(each, training.groups); });
        regularisation = grid[best - logits.begin()];
        fit.heldOutLogits = *best;
    }
    DualSolver solver(kernel, training, foldWithEveryone(training).fitted);
    const DualPoint& point = solver.solve(regularisation > 0 ? regularisation : kRegularisationUnchosen, context.job);
    const Matrix coefficients = point.coefficients.cast<float>() / meanSquare;
    fit.regression = {columnProducts(coefficients, features), point.intercepts.cast<float>()};
    return fit;
}

}  // namespace cohortex
