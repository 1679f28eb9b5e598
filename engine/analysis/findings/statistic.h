#pragma once

#include "engine/analysis/findings/design.h"
#include "engine/core/estimate.h"
#include "engine/core/projection.h"

#include <memory>

namespace cohortex {

/// The test of the effect on one measure.
struct MeasureFit {
    double t = kUnknown;  ///< For several groups, the root of F. NaN if the measure is constant, or too few have it.
    double freedom = kUnknown;

    // For the effect size.
    double pooledT = kUnknown;  ///< With the pooled residual variance.
    double pooledFreedom = kUnknown;
    double effectNorm = kUnknown;  ///< The length of what the covariates leave of the effect, in its own unit.
    double widening = 1;           ///< The half-width of its interval, over that with the pooled variance.
};

/// Tests a design's effect on many measures at once, each on the rows that have it.
class Statistic {
public:
    virtual ~Statistic() = default;

    virtual std::vector<MeasureFit> observed() const = 0;

    /// `count` x measures: t in the resamples from `first` on, with 0 for what cannot be tested. Each depends on the
    /// seed and its index alone.
    virtual Matrix resampled(std::uint64_t seed, int first, int count) const = 0;
};

/// The one that suits the design's resampling. `values` is rows x measures, with NaN where missing.
std::unique_ptr<Statistic> makeStatistic(const LinearDesign& design, Matrix values);

/// Orthonormal columns for what the covariates leave of the effects. There are fewer if they cannot be told apart.
Eigen::MatrixXd effectBasis(const Projection& covariates, const Eigen::MatrixXd& effects);

/// The measures of a rows x measures table, by the rows that lack them.
std::map<std::vector<int>, std::vector<int>> measuresByMissingRows(const Matrix& values);

/// Whether a measure that some rows lack can still be tested. A t on few degrees of freedom has such long tails that it
/// would set the family-wise bar for all the other measures.
bool hasEnoughFreedom(double own, double whole);

/// A measure is constant if the covariates leave less than this share of its sum of squares.
constexpr double kConstantMeasure = 1e-10;

}  // namespace cohortex
