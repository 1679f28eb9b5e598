#include "engine/analysis/findings/least_squares.h"

#include "engine/core/estimate.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/products.h"

#include <cmath>

namespace cohortex {
namespace {

// The share of a column's squared length under which nothing is left of it, in double and in single precision.
constexpr double kCollinear = 1e-9;
constexpr double kCollinearInFloats = 1e-4;

/// T such that T' gram T = I, by Gram and Schmidt. A column that depends on the earlier ones gives none.
Eigen::MatrixXd whitening(const Eigen::MatrixXd& gram, double least) {
    Eigen::MatrixXd result = Eigen::MatrixXd::Zero(gram.rows(), gram.cols());
    Eigen::Index rank = 0;
    for (Eigen::Index column = 0; column < gram.cols(); ++column) {
        const Eigen::VectorXd shared = result.leftCols(rank).transpose().lazyProduct(gram.col(column));
        if (const double left = gram(column, column) - shared.squaredNorm(); left > least) {
            const Eigen::VectorXd earlier = result.leftCols(rank).lazyProduct(shared);
            result.col(rank++) = (Eigen::VectorXd::Unit(gram.rows(), column) - earlier) / std::sqrt(left);
        }
    }
    return result.leftCols(rank);
}

/// Rows of regressors, or of their products, for one order.
auto rowsOfOrder(auto& matrix, Eigen::Index order, Eigen::Index count) {
    return matrix.middleRows(order * count, count);
}

}  // namespace

LinearStatistic::LinearStatistic(const LinearDesign& design, Matrix values)
    : design_(design), covariates_(design.nuisance), effects_(effectBasis(covariates_, design.effects)),
      nuisance_(covariates_.basis().cast<float>()), residuals_(std::move(values)),
      freedom_(RowVector::Zero(residuals_.cols())) {
    if (effectCount() > 0 && effects_.cols() == effectCount() && wholeFreedom() > 0 && measureCount() > 0) {
        freedom_.setConstant(wholeFreedom());
        findGaps();
        removeCovariates();
    }
}

void LinearStatistic::findGaps() {
    for (const auto& [rows, measures] : measuresByMissingRows(residuals_)) {
        if (!rows.empty()) {
            gaps_.push_back({rows, measures});
            residuals_(rows, measures).setZero();
        }
    }
}

void LinearStatistic::removeCovariates() {
    const Eigen::Index rows = residuals_.rows();
    const auto columnSums = [&](const auto& of) {
        Eigen::RowVectorXd sums = Eigen::RowVectorXd::Zero(measureCount());
        for (const auto row : residuals_.rowwise()) {
            sums += of(row.template cast<double>());
        }
        return sums;
    };
    const auto squares = [](const auto& row) { return row.cwiseAbs2().eval(); };
    const auto clearGaps = [&] {
        for (const Gap& gap : gaps_) {
            residuals_(gap.rows, gap.measures).setZero();
        }
    };
    const Eigen::RowVectorXd size = columnSums(squares);
    Eigen::RowVectorXd means = columnSums([](const auto& row) { return row.eval(); }) / rows;
    for (const Gap& gap : gaps_) {
        means(gap.measures) *= rows / std::max<double>(1, rows - gap.rows.size());
    }
    residuals_.rowwise() -= means.cast<float>().eval();
    clearGaps();

    Matrix weights = -columnProducts(nuisance_, residuals_);
    const Eigen::Index covariates = nuisance_.cols();
    for (Gap& gap : gaps_) {
        const Eigen::MatrixXd lost = covariates_.basis()(gap.rows, Eigen::all);
        const Eigen::MatrixXd white =
            whitening(Eigen::MatrixXd::Identity(covariates, covariates) - lost.transpose() * lost, 100 * kCollinear);
        const Eigen::MatrixXd whole = weights(Eigen::all, gap.measures).cast<double>();
        weights(Eigen::all, gap.measures) = (white * (white.transpose() * whole)).cast<float>();
        gap.leverage = (lost * white).cast<float>();
        const auto freedom = static_cast<float>(rows - std::ssize(gap.rows) - white.cols() - effectCount());
        freedom_(gap.measures).setConstant(hasEnoughFreedom(freedom, wholeFreedom()) ? freedom : 0);
    }
    multiply(factor(nuisance_), factor(weights), residuals_, Write::Add);
    clearGaps();

    const Eigen::RowVectorXd left = columnSums(squares);
    freedom_ = (left.array() > kConstantMeasure * size.array()).select(freedom_, 0);
    const RowVector scales = (freedom_.array() > 0).select(left.array().rsqrt().cast<float>(), 0);
    residuals_.array().rowwise() *= scales.array();
}

Matrix LinearStatistic::regressors(std::span<const RowOrder> orders) const {
    const int count = effectCount();
    const Matrix effects = effects_.transpose().cast<float>();
    Matrix shuffled(std::ssize(orders) * count, residuals_.rows());
    for (int order = 0; order < orders.size(); ++order) {
        rowsOfOrder(shuffled, order, count) = effects(Eigen::all, orders[order]);
    }
    shuffled -= rowProducts(product(shuffled, nuisance_), nuisance_);
    for (int row = 0; row < shuffled.rows(); ++row) {
        for (int earlier = row - row % count; earlier < row; ++earlier) {
            shuffled.row(row) -= shuffled.row(row).dot(shuffled.row(earlier)) * shuffled.row(earlier);
        }
        const float left = shuffled.row(row).squaredNorm();
        shuffled.row(row) *= left > kCollinearInFloats ? 1 / std::sqrt(left) : 0;
    }
    return shuffled;
}

Matrix LinearStatistic::remainingSpread(const Gap& gap, const Matrix& regressors) const {
    const int count = effectCount();
    const Matrix lost = regressors(Eigen::all, gap.rows);
    const Matrix moved = gap.leverage.size() > 0 ? product(lost, gap.leverage) : Matrix(lost.rows(), 0);
    Matrix spread(lost.rows(), count);
    for (int row = 0; row < lost.rows(); ++row) {
        for (int column = 0; column < count; ++column) {
            const int other = row - row % count + column;
            spread(row, column) =
                (row == other ? 1 : 0) - lost.row(row).dot(lost.row(other)) - moved.row(row).dot(moved.row(other));
        }
    }
    return spread;
}

Matrix LinearStatistic::partialCorrelations(const Matrix& regressors) const {
    const int count = effectCount();
    const Eigen::Index orders = regressors.rows() / count;
    Matrix products(regressors.rows(), measureCount());
    multiply(factor(regressors), factor(residuals_), products);
    for (const Gap& gap : gaps_) {
        const Matrix spread = remainingSpread(gap, regressors);
        for (int order = 0; order < orders; ++order) {
            if (count == 1) {
                const float scale = spread(order, 0) > kCollinearInFloats ? 1 / std::sqrt(spread(order, 0)) : 0;
                for (const int measure : gap.measures) {
                    products(order, measure) *= scale;
                }
                continue;
            }
            Matrix white =
                whitening(rowsOfOrder(spread, order, count).cast<double>(), kCollinearInFloats).cast<float>();
            if (white.cols() < count) {
                white.setZero(count, count);
            }
            auto own = rowsOfOrder(products, order, count);
            const Matrix whole = own(Eigen::all, gap.measures);
            own(Eigen::all, gap.measures) = white.transpose().lazyProduct(whole);
        }
    }
    if (count == 1) {
        return products;
    }
    Matrix multiple = Matrix::Zero(orders, measureCount());
    for (int row = 0; row < products.rows(); ++row) {
        multiple.row(row / count) += products.row(row).cwiseAbs2();
    }
    return multiple.cwiseSqrt();
}

Matrix LinearStatistic::evaluate(std::span<const RowOrder> orders) const {
    if (freedom_.isZero()) {
        return Matrix::Zero(std::ssize(orders), measureCount());
    }
    constexpr float kLeastUnexplained = 1e-6F;
    const RowVector freedom = freedom_ / effectCount();
    Matrix values = partialCorrelations(regressors(orders));
    for (auto row : values.rowwise()) {
        row.array() *= (freedom.array() / (1 - row.array().square()).max(kLeastUnexplained)).sqrt();
    }
    return values;
}

Matrix LinearStatistic::resampled(std::uint64_t seed, int first, int count) const {
    const Shuffler shuffler(design_, seed);
    return evaluate(convertAll(indicesBelow(count), [&](int index) { return shuffler.order(first + index); }));
}

std::vector<MeasureFit> LinearStatistic::observed() const {
    std::vector<MeasureFit> fits(measureCount());
    if (freedom_.isZero()) {
        return fits;
    }
    const std::array orders{indicesBelow(design_.size())};
    const Matrix values = evaluate(orders);
    const double effectNorm = effects_.col(0).dot(design_.effects.col(0));
    for (int measure = 0; measure < measureCount(); ++measure) {
        if (const double freedom = freedom_[measure]; freedom > 0) {
            fits[measure] = {values(0, measure), freedom, values(0, measure), freedom, effectNorm};
        }
    }
    const Matrix own = regressors(orders);
    for (const Gap& gap : gaps_) {
        const Eigen::MatrixXd spread = remainingSpread(gap, own).cast<double>();
        const bool separate = whitening(spread, kCollinearInFloats).cols() == effectCount();
        for (const int measure : gap.measures) {
            fits[measure].effectNorm *= std::sqrt(spread(0, 0));
            if (!separate) {
                fits[measure] = {};
            }
        }
    }
    return fits;
}

}  // namespace cohortex
