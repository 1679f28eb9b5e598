#pragma once

#include "engine/analysis/findings/shuffler.h"

#include <span>

namespace cohortex {

/// Orthonormal columns for a design's covariates, and for what they leave of its effect.
struct ModelBasis {
    explicit ModelBasis(const LinearDesign& design);

    Eigen::MatrixXd nuisance;
    Eigen::MatrixXd effects;
    int effectCount;        ///< Of the design's columns.
    double effectNorm = 0;  ///< The length of what the covariates leave of the first, in its own unit.

    int freedom() const { return static_cast<int>(nuisance.rows() - nuisance.cols()) - effectCount; }
    bool separatesEffect() const { return effectCount > 0 && effects.cols() == effectCount; }
};

/// Ordinary least squares for many measures at once, each on the rows that have it. It gives t, or for several groups
/// the root of F. A permutation shuffles what the covariates leave of the effect, and removes them again (Smith's
/// scheme; Winkler et al. 2014), so that all measures of many permutations are one matrix product.
class LinearStatistic {
public:
    /// `values` is rows x measures, with NaN where missing.
    LinearStatistic(const LinearDesign& design, Matrix values);

    struct Fit {
        double t;  ///< NaN if the measure is constant, or too few have it.
        double freedom;
        double effectNorm;
    };

    std::vector<Fit> observed() const;

    /// Orders x measures, with 0 for what cannot be tested.
    Matrix evaluate(std::span<const RowOrder> orders) const;

    int measureCount() const { return static_cast<int>(residuals_.cols()); }
    int effectCount() const { return basis_.effectCount; }

private:
    /// The measures that the same rows lack.
    struct Gap {
        std::vector<int> rows;
        std::vector<int> measures;
        Matrix leverage;  ///< Those rows x covariates: how far the others' fit moves without them.
    };

    void findGaps();
    void removeCovariates();
    Matrix regressors(std::span<const RowOrder> orders) const;
    /// For each order, the Gram matrix of its regressors on the rows that are left, flattened.
    Matrix remainingSpread(const Gap& gap, const Matrix& regressors) const;
    Matrix partialCorrelations(const Matrix& regressors) const;

    ModelBasis basis_;
    Matrix nuisance_;
    Matrix residuals_;   ///< Rows x measures: of unit length, and 0 where missing.
    RowVector freedom_;  ///< 0 for what cannot be tested.
    std::vector<Gap> gaps_;
};

}  // namespace cohortex
