#pragma once

#include "engine/analysis/findings/shuffler.h"
#include "engine/analysis/findings/statistic.h"

#include <span>

namespace cohortex {

/// Ordinary least squares for many measures at once, each on the rows that have it. It gives t, or for several groups
/// the root of F. A permutation shuffles what the covariates leave of the effect, and removes them again (Smith's
/// scheme; Winkler et al. 2014), so that all measures of many permutations are one matrix product.
class LinearStatistic : public Statistic {
public:
    /// `values` is rows x measures, with NaN where missing.
    LinearStatistic(const LinearDesign& design, Matrix values);

    std::vector<MeasureFit> observed() const override;
    Matrix resampled(std::uint64_t seed, int first, int count) const override;

    /// Orders x measures, with 0 for what cannot be tested.
    Matrix evaluate(std::span<const RowOrder> orders) const;

private:
    /// The measures that the same rows lack.
    struct Gap {
        std::vector<int> rows;
        std::vector<int> measures;
        Matrix leverage;  ///< Those rows x covariates: how far the others' fit moves without them.
    };

    int measureCount() const { return static_cast<int>(residuals_.cols()); }
    int effectCount() const { return static_cast<int>(design_.effects.cols()); }
    int wholeFreedom() const { return design_.size() - covariates_.rank() - effectCount(); }

    void findGaps();
    void removeCovariates();
    Matrix regressors(std::span<const RowOrder> orders) const;
    /// For each order, the Gram matrix of its regressors on the rows that are left, flattened.
    Matrix remainingSpread(const Gap& gap, const Matrix& regressors) const;
    Matrix partialCorrelations(const Matrix& regressors) const;

    LinearDesign design_;
    Projection covariates_;
    Eigen::MatrixXd effects_;  ///< The effectBasis().
    Matrix nuisance_;
    Matrix residuals_;   ///< Rows x measures: of unit length, and 0 where missing.
    RowVector freedom_;  ///< 0 for what cannot be tested.
    std::vector<Gap> gaps_;
};

}  // namespace cohortex
