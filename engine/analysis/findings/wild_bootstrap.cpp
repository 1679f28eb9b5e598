#include "engine/analysis/findings/wild_bootstrap.h"

#include "engine/core/descriptives.h"
#include "engine/core/distributions.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include "engine/core/random.h"

#include <cmath>

namespace cohortex {
namespace {

/// With this many rows for each covariate, a resample fits only the constant and the effects. The covariates would
/// hardly change its variance, and each costs two more products.
constexpr int kAmpleRowsPerCovariate = 10;
/// Of a measure's mean square. It keeps t finite where the effect explains everything.
constexpr float kLeastVarianceShare = 1e-4F;
/// A row or family whose leverage is this near to 1 has no residual to speak of.
constexpr double kLeastResidualShare = 1e-6;

/// Families x columns.
template <typename Rows>
Rows familySums(const Rows& rows, const std::vector<int>& families, int count) {
    Rows sums = Rows::Zero(count, rows.cols());
    for (int row = 0; row < rows.rows(); ++row) {
        sums.row(families[row]) += rows.row(row);
    }
    return sums;
}

Eigen::ArrayXd familySizes(const std::vector<int>& families, int count) {
    return familySums<Eigen::MatrixXd>(Eigen::MatrixXd::Ones(std::ssize(families), 1), families, count);
}

/// The mean over a sample of the measures. It only weighs the rows, so an error in it costs power but not validity.
double intraclassCorrelation(const LinearDesign& design, const Matrix& values, const std::vector<int>& families,
                             int count) {
    constexpr std::size_t kMostMeasures = 500;
    constexpr double kHighest = 0.95;
    if (count == design.size()) {
        return 0;
    }
    Eigen::MatrixXd sample = values(Eigen::all, evenSample(indicesBelow(values.cols()), kMostMeasures)).cast<double>();
    for (auto column : sample.colwise()) {
        const double mean = meanAndDeviation(listOf(column)).mean;
        column = column.array().isFinite().select(column.array() - mean, 0);
        column.normalize();
    }
    const Eigen::MatrixXd residuals = Projection(sideBySide(design.nuisance, design.effects)).residuals(sample);
    const Eigen::ArrayXd sizes = familySizes(families, count);
    const double squares = residuals.squaredNorm();
    const double covariance =
        (familySums(residuals, families, count).squaredNorm() - squares) / (sizes * (sizes - 1)).sum();
    return squares > 0 ? std::clamp(covariance * design.size() / squares, 0.0, kHighest) : 0;
}

/// Takes from each row the share of its family's mean that leaves relatives uncorrelated: generalised least squares.
template <typename Rows>
Rows decorrelated(Rows rows, const std::vector<int>& families, int count, double correlation) {
    if (correlation == 0) {
        return rows;
    }
    const Eigen::ArrayXd sizes = familySizes(families, count);
    const Rows sums = familySums(rows, families, count);
    for (int row = 0; row < rows.rows(); ++row) {
        const double size = sizes[families[row]];
        const double share = 1 - std::sqrt((1 - correlation) / (1 - correlation + size * correlation));
        rows.row(row) -= static_cast<typename Rows::Scalar>(share / size) * sums.row(families[row]);
    }
    return rows;
}

/// Rows x effects: the last columns of `basis`, enlarged to make up for what fitting the basis takes from each family.
Eigen::MatrixXd sandwichWeights(const Eigen::MatrixXd& basis, int effects, const std::vector<int>& families,
                                int count) {
    Eigen::MatrixXd weights = basis.rightCols(effects);
    for (auto column : weights.colwise()) {
        const Eigen::ArrayXd whole = familySums<Eigen::MatrixXd>(column.cwiseAbs2(), families, count);
        const Eigen::ArrayXd left =
            whole -
            familySums<Eigen::MatrixXd>(column.asDiagonal() * basis, families, count).rowwise().squaredNorm().array();
        const Eigen::ArrayXd factors = (left > kLeastResidualShare * whole).select((whole / left).sqrt(), 0);
        column.array() *= factors(families);
    }
    return weights;
}

/// For each measure, the variances of the effects' coefficients, summed.
RowVector sandwichVariances(const Matrix& residuals, const Eigen::MatrixXd& weights, const std::vector<int>& families) {
    RowVector variances = RowVector::Zero(residuals.cols());
    RowVector score(residuals.cols());
    for (const std::vector<int>& members :
         groupedBy(indicesBelow(residuals.rows()), [&](int row) { return families[row]; })) {
        for (int effect = 0; effect < weights.cols(); ++effect) {
            score.setZero();
            for (const int row : members) {
                score += static_cast<float>(weights(row, effect)) * residuals.row(row);
            }
            variances += score.cwiseAbs2();
        }
    }
    return variances;
}

/// See Part::corrections.
Eigen::MatrixXd sandwichCorrections(const Eigen::MatrixXd& basis, const Eigen::MatrixXd& weights,
                                    const std::vector<int>& families, int count) {
    Eigen::MatrixXd corrections = Eigen::MatrixXd::Zero(basis.rows(), basis.cols());
    for (const auto column : weights.colwise()) {
        const auto fitted = familySums<Eigen::MatrixXd>(column.asDiagonal() * basis, families, count);
        const Eigen::MatrixXd ofRows = fitted(families, Eigen::all);
        corrections += basis * (fitted.transpose() * fitted) - 2 * (column.asDiagonal() * ofRows);
    }
    return corrections;
}

RowVector columnSquares(const Matrix& values) {
    RowVector sums = RowVector::Zero(values.cols());
    for (const auto row : values.rowwise()) {
        sums += row.cwiseAbs2();
    }
    return sums;
}

/// Takes the orthonormal `basis` out of `values`, and gives its coefficients.
Matrix regressOut(const Eigen::MatrixXd& basis, Matrix& values) {
    if (basis.cols() == 0) {
        return Matrix::Zero(0, values.cols());
    }
    const Matrix columns = basis.cast<float>();
    const Matrix negated = -columnProducts(columns, values);
    multiply(factor(columns), factor(negated), values, Write::Add);
    return -negated;
}

}  // namespace

RobustStatistic::RobustStatistic(const LinearDesign& design, const Matrix& values)
    : families_(numbered(convertAll(design.rows, &DesignRow::family))), familyCount_(distinctCount(families_)),
      effectCount_(static_cast<int>(design.effects.cols())),
      wholeFreedom_(design.size() - Projection(design.nuisance).rank() - effectCount_),
      correlation_(intraclassCorrelation(design, values, families_, familyCount_)), fits_(values.cols()) {
    std::vector<std::vector<int>> rows;
    for (const auto& [missing, measures] : measuresByMissingRows(values)) {
        parts_.push_back({measures});
        std::ranges::set_difference(indicesBelow(design.size()), missing, std::back_inserter(rows.emplace_back()));
    }
    parallelFor(static_cast<int>(parts_.size()), [&](int part) { fit(parts_[part], design, rows[part], values); });
}

void RobustStatistic::fit(Part& part, const LinearDesign& design, const std::vector<int>& rows, const Matrix& values) {
    const std::vector<int>& families = part.families = itemsAt(families_, rows);
    const auto size = static_cast<double>(rows.size());
    const auto weighted = [&](auto table) {
        return decorrelated(std::move(table), families, familyCount_, correlation_);
    };
    const Projection covariates(weighted(Eigen::MatrixXd(design.nuisance(rows, Eigen::all))));
    const Eigen::MatrixXd coded = weighted(Eigen::MatrixXd(design.effects(rows, Eigen::all)));
    const Eigen::MatrixXd effects = effectBasis(covariates, coded);
    const double pooledFreedom = size - covariates.rank() - effectCount_;
    if (effectCount_ == 0 || effects.cols() < effectCount_ || !hasEnoughFreedom(pooledFreedom, wholeFreedom_)) {
        return;
    }

    Matrix residuals = values(rows, part.measures);
    const RowVector rawSquares = columnSquares(residuals);
    const bool hasConstant = design.kind != EffectKind::MeanChange;
    if (hasConstant) {
        residuals.rowwise() -= RowVector(residuals.row(0));  // So that a constant measure leaves exactly nothing.
    }
    residuals = weighted(std::move(residuals));
    regressOut(covariates.basis(), residuals);
    const RowVector left = columnSquares(residuals);
    const RowVector scales = (left.array() > static_cast<float>(kConstantMeasure) * rawSquares.array())
                                 .select((static_cast<float>(size) / left.array()).sqrt(), 0);
    residuals.array().rowwise() *= scales.array();
    const Eigen::ArrayXd kept = 1 - covariates.leverages();
    const Eigen::VectorXf enlargements = (kept > kLeastResidualShare).select(kept.rsqrt(), 0).cast<float>();
    part.residuals = enlargements.asDiagonal() * residuals;

    // Differences within a family are symmetric by chance, and need no floor under their variance.
    const Eigen::ArrayXd sums = familySums(effects, families, familyCount_).rowwise().squaredNorm();
    const double betweenFamilies = (sums / familySizes(families, familyCount_).max(1)).sum();
    // Satterthwaite's, from how evenly the families share the effect's weight.
    const Eigen::MatrixXd shares = familySums<Eigen::MatrixXd>(effects.rowwise().squaredNorm(), families, familyCount_);
    const double freedom =
        design.pooledVariance
            ? pooledFreedom
            : std::max(1.0,
                       std::round(10 * effectCount_ * effectCount_ / shares.squaredNorm() * pooledFreedom / size) / 10);

    // Without a sandwich, its floor is left, which is the pooled variance.
    const auto weightsFor = [&](const Eigen::MatrixXd& fitted) -> Eigen::MatrixXd {
        return design.pooledVariance ? Eigen::MatrixXd::Zero(fitted.rows(), effectCount_)
                                     : sandwichWeights(fitted, effectCount_, families, familyCount_);
    };
    const Eigen::MatrixXd whole = sideBySide(covariates.basis(), effects);
    const Matrix coefficients = regressOut(effects, residuals);
    const RowVector squares = columnSquares(residuals);
    const RowVector sandwiches = sandwichVariances(residuals, weightsFor(whole), families);
    const double effectNorm = effects.col(0).dot(coded.col(0)) / std::sqrt(1 - correlation_);
    const double quantiles = studentQuantile(0.975, freedom) / studentQuantile(0.975, pooledFreedom);
    for (int index = 0; index < part.measures.size(); ++index) {
        if (scales[index] > 0) {
            const double estimate = effectCount_ == 1 ? coefficients(0, index) : coefficients.col(index).norm();
            const double pooled = std::max<double>(squares[index] / pooledFreedom, kLeastVarianceShare);
            const double variance =
                std::max<double>({sandwiches[index], betweenFamilies * pooled, kLeastVarianceShare});
            fits_[part.measures[index]] = {estimate / std::sqrt(variance),
                                           freedom,
                                           estimate / std::sqrt(effectCount_ * pooled),
                                           pooledFreedom,
                                           effectNorm,
                                           quantiles * std::sqrt(variance / (effectCount_ * pooled))};
        }
    }

    const Eigen::MatrixXd basis = size >= kAmpleRowsPerCovariate * covariates.rank()
                                      ? sideBySide(whole.leftCols(hasConstant ? 1 : 0), effects)
                                      : whole;
    const Eigen::MatrixXd weights = weightsFor(basis);
    part.basis = basis.cast<float>();
    part.corrections = sandwichCorrections(basis, weights, families, familyCount_).cast<float>();
    part.squares = columnSquares(part.residuals);
    part.sandwiches = sandwichVariances(part.residuals, weights, families);
    part.pooledWeight = static_cast<float>(betweenFamilies / (size - static_cast<double>(basis.cols())));
}

/// Fills the columns of `count` of the part's measures. `signs` is resamples x families.
void RobustStatistic::resample(const Part& part, int first, int count, const Matrix& signs, Matrix& statistics) const {
    const Eigen::Index terms = part.basis.cols();
    Matrix sums = Matrix::Zero(familyCount_, 2 * terms * count);
    for (int row = 0; row < part.basis.rows(); ++row) {
        const auto residuals = part.residuals.row(row).segment(first, count);
        auto own = unflattened(sums, part.families[row], 2 * terms);
        for (int term = 0; term < terms; ++term) {
            own.row(term) += part.basis(row, term) * residuals;
            own.row(terms + term) += part.corrections(row, term) * residuals;
        }
    }
    Matrix flipped(signs.rows(), sums.cols());
    multiply(factor(signs), factor(sums), flipped);
    Eigen::Array<float, 1, Eigen::Dynamic> squares(count);
    auto sandwiches = squares;
    auto t = squares;
    for (int resample = 0; resample < signs.rows(); ++resample) {
        const auto own = unflattened(flipped, resample, 2 * terms).array();
        squares = part.squares.segment(first, count);
        sandwiches = part.sandwiches.segment(first, count);
        for (int term = 0; term < terms; ++term) {
            squares -= own.row(term).square();
            sandwiches += own.row(term) * own.row(terms + term);
        }
        if (effectCount_ == 1) {
            t = own.row(terms - 1);
        } else {
            t = own.middleRows(terms - effectCount_, effectCount_).square().colwise().sum().sqrt();
        }
        t /= sandwiches.max(part.pooledWeight * squares).max(kLeastVarianceShare).sqrt();
        for (int index = 0; index < count; ++index) {
            statistics(resample, part.measures[first + index]) = t[index];
        }
    }
}

Matrix RobustStatistic::resampled(std::uint64_t seed, int first, int count) const {
    constexpr int kMeasuresAtOnce = 64;  // So that their sums and products stay in the cache.
    Matrix signs(count, familyCount_);
    for (int resample = 0; resample < count; ++resample) {
        Random random = Random(seed).derive("signs", first + resample);
        for (float& sign : signs.row(resample)) {
            sign = random.below(2) == 0 ? -1 : 1;
        }
    }
    Matrix statistics = Matrix::Zero(count, std::ssize(fits_));
    for (const Part& part : parts_) {
        for (int measure = 0; measure < part.residuals.cols(); measure += kMeasuresAtOnce) {
            resample(part, measure, std::min<int>(kMeasuresAtOnce, part.residuals.cols() - measure), signs, statistics);
        }
    }
    return statistics;
}

}  // namespace cohortex
