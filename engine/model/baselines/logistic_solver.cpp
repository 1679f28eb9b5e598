#include "engine/model/baselines/logistic_solver.h"

#include "engine/core/record.h"

namespace cohortex {
namespace {

constexpr int kMaxSolverSteps = 300;

/// A bound on each move of a logit keeps Newton's step from overshooting far.
constexpr float kLongestMove = 2;

/// Eigen's sums along the short side of a matrix do not vectorise.
RowVector columnSums(const Matrix& matrix) {
    RowVector sums = matrix.row(0);
    for (int row = 1; row < matrix.rows(); ++row) {
        sums += matrix.row(row);
    }
    return sums;
}

class Descent {
public:
    Descent(const TrainingSet& training, const LogisticProblem& problem)
        : regularisation_(static_cast<float>(problem.regularisation)),
          subjects_(static_cast<float>(problem.fitted.size())), ridge_(training.hasContinuousTarget()),
          targets_(Matrix::Zero(training.outputCount(), training.size())), counted_(RowVector::Zero(training.size())),
          point_{targets_, targets_, {}} {
        for (const int subject : problem.fitted) {
            targets_(ridge_ ? 0 : training.groups[subject], subject) = ridge_ ? training.scores[subject] : 1;
            counted_[subject] = 1;
        }
        point_.intercepts = targets_.rowwise().sum() / subjects_;
        if (!ridge_) {
            point_.intercepts = point_.intercepts.array().max(0.5F / subjects_).log();
        }
        gradient_ = direction_ = {point_.coefficients, point_.products, 0 * point_.intercepts};
    }

    const DualPoint& point() const { return point_; }

    /// Those of the gradient, which step() needs multiplied by the kernel.
    const Matrix& gradientCoefficients() {
        chances_ = point_.logits();
        if (!ridge_) {
            softmaxColumns(chances_);
        }
        chances_.array().rowwise() *= counted_.array();
        std::swap(previous_, gradient_);
        gradient_.coefficients = chances_ - targets_ + regularisation_ * point_.coefficients;
        gradient_.intercepts = (chances_ - targets_).rowwise().sum() / interceptWeight();
        return gradient_.coefficients;
    }

    /// False once the gradient is within the tolerance.
    bool step(const MatrixView& gradientProducts, double tolerance) {
        gradient_.products = gradientProducts;
        const float size = dot(gradient_, gradient_);
        if (size <= tolerance * subjects_) {
            return false;
        }
        const float carried =
            previousSize_ > 0 ? std::max((size - dot(gradient_, previous_)) / previousSize_, 0.0F) : 0;
        previousSize_ = size;
        combine(direction_, carried, 1, gradient_);

        const Matrix change = direction_.logits();
        const Matrix weighted = ridge_ ? Matrix(counted_.cwiseProduct(change)) : Matrix(chances_.cwiseProduct(change));
        const float curvature = weighted.cwiseProduct(change).sum() -
                                (ridge_ ? 0 : columnSums(weighted).squaredNorm()) +
                                regularisation_ * direction_.coefficients.cwiseProduct(direction_.products).sum();
        const float longest = ridge_ ? INFINITY : kLongestMove / std::max(change.cwiseAbs().maxCoeff(), 1e-30F);
        combine(point_, 1, -std::clamp(dot(gradient_, direction_) / std::max(curvature, 1e-30F), -longest, longest),
                direction_);
        return true;
    }

private:
    /// An intercept moves every subject, so it is weighed as a feature of usual strength would be.
    float interceptWeight() const { return std::sqrt(subjects_); }

    float dot(const DualPoint& a, const DualPoint& b) const {
        return a.coefficients.cwiseProduct(b.products).sum() + interceptWeight() * a.intercepts.dot(b.intercepts);
    }

    static void combine(DualPoint& own, float kept, float added, const DualPoint& other) {
        own.coefficients = kept * own.coefficients + added * other.coefficients;
        own.products = kept * own.products + added * other.products;
        own.intercepts = kept * own.intercepts + added * other.intercepts;
    }

    float regularisation_;
    float subjects_;
    bool ridge_;
    Matrix targets_;
    RowVector counted_;
    Matrix chances_;  ///< 0 for subjects that are not fitted.
    DualPoint point_;
    DualPoint gradient_;
    DualPoint previous_;
    DualPoint direction_;
    float previousSize_ = 0;
};

}  // namespace

void softmaxColumns(Matrix& logits) {
    RowVector largest = logits.row(0);
    for (const auto row : logits.rowwise()) {
        largest = largest.cwiseMax(row);
    }
    for (auto row : logits.rowwise()) {
        // The floor keeps later products out of the slow subnormal range.
        row = (row - largest).array().max(-60).exp();
    }
    const RowVector shares = columnSums(logits).cwiseInverse();
    logits.array().rowwise() *= shares.array();
}

std::vector<DualPoint> solveLogistic(const KernelProduct& kernel, const TrainingSet& training,
                                     const std::vector<LogisticProblem>& problems, double tolerance, const Job& job) {
    auto descents = convertAll(problems, [&](const LogisticProblem& problem) { return Descent(training, problem); });
    auto going = convertAll(descents, [&](const Descent& descent) { return &descent - descents.data(); });
    // A subject's gradients add up to 0 over the groups, so the last group needs no product.
    const int free = std::max(training.outputCount() - 1, 1);
    Matrix rows(std::ssize(going) * free, training.size());
    Matrix own(training.outputCount(), training.size());
    for (int step = 0; step < kMaxSolverSteps && !going.empty(); ++step) {
        job.throwIfCancelled();
        for (int slot = 0; slot < std::ssize(going); ++slot) {
            rows.middleRows(slot * free, free) = descents[going[slot]].gradientCoefficients().topRows(free);
        }
        const Matrix products = kernel(rows.topRows(std::ssize(going) * free));
        const auto stepped = std::exchange(going, {});
        for (int slot = 0; slot < std::ssize(stepped); ++slot) {
            own.topRows(free) = products.middleRows(slot * free, free);
            if (free < own.rows()) {
                own.row(free).setZero();
                own.row(free) = -columnSums(own);
            }
            if (descents[stepped[slot]].step(own, tolerance)) {
                going.push_back(stepped[slot]);
            }
        }
    }
    return convertAll(descents, &Descent::point);
}

}  // namespace cohortex
