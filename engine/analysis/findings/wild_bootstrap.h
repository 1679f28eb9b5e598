#pragma once

#include "engine/analysis/findings/statistic.h"

namespace cohortex {

/// A test that holds when people vary unequally, or are related.
///
/// Rows of one family are first weighted by one intraclass correlation for all measures, so that differences within and
/// between families each count as they deserve. The standard error is the larger of the sandwich estimate (HC2, summed
/// within families) and the pooled one, since the sandwich alone collapses when a small group happens to be alike
/// (Angrist and Pischke 2009). For several groups the statistic is the root of Brown and Forsythe's F.
///
/// A resample flips the signs of whole families' residuals under the null model, and fits again: the wild cluster
/// bootstrap of Cameron, Gelbach and Miller (2008).
class RobustStatistic : public Statistic {
public:
    /// `values` is rows x measures, with NaN where missing.
    RobustStatistic(const LinearDesign& design, const Matrix& values);

    std::vector<MeasureFit> observed() const override { return fits_; }
    Matrix resampled(std::uint64_t seed, int first, int count) const override;

private:
    /// The measures that the same rows have. Flipping signs changes no square, so a resample's statistic follows from a
    /// few weighted sums of its residuals, and those of many resamples and measures are one matrix product.
    struct Part {
        std::vector<int> measures;
        std::vector<int> families;  ///< Of each row.
        Matrix residuals;           ///< Rows x measures, under the null model. Empty if nothing can be tested.
        Matrix basis;               ///< Rows x terms: orthonormal columns that each resample fits, the effects last.
        Matrix corrections;      ///< Rows x terms: the sandwich changes by the products of these sums with the basis's.
        RowVector squares;       ///< The residuals' sums of squares.
        RowVector sandwiches;    ///< Before anything is fitted.
        float pooledWeight = 0;  ///< Turns a residual sum of squares into the least variance that is allowed.
    };

    void fit(Part& part, const LinearDesign& design, const std::vector<int>& rows, const Matrix& values);
    void resample(const Part& part, int first, int count, const Matrix& signs, Matrix& statistics) const;

    std::vector<int> families_;  ///< Of each row of the design, from 0.
    int familyCount_;
    int effectCount_;
    int wholeFreedom_;
    double correlation_;  ///< Between the residuals of one family.
    std::vector<Part> parts_;
    std::vector<MeasureFit> fits_;
};

}  // namespace cohortex
