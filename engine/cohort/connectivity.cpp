#include "engine/cohort/connectivity.h"

#include "engine/core/linear_algebra.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace cohortex {
namespace {

/// Near what Ledoit-Wolf gives for resting-state scans of the usual length.
constexpr float kShrinkageWithoutSeries = 0.05F;

/// Ledoit and Wolf (2004) for columns of unit length, whose target is the identity.
float ledoitWolfShrinkage(const Matrix& series, const Matrix& correlations, int presentRegions) {
    const auto timePoints = static_cast<double>(series.rows());
    const double squares = correlations.cast<double>().squaredNorm();
    const double distance = squares - presentRegions;
    const double noise = series.rowwise().squaredNorm().cast<double>().squaredNorm() - squares / timePoints;
    return distance > 0 ? static_cast<float>(std::clamp(noise / distance, 0.0, 1.0)) : 0;
}

}  // namespace

Scan scanFromTimeSeries(const Eigen::MatrixXd& series) {
    Matrix unit = Matrix::Zero(series.rows(), series.cols());
    std::vector<int> missing;
    for (int region = 0; region < series.cols(); ++region) {
        const double mean = series.col(region).mean();
        const double length = (series.col(region).array() - mean).matrix().norm();
        if (std::isfinite(length) && length > 1e-10 * std::abs(mean)) {
            unit.col(region) = ((series.col(region).array() - mean) / length).cast<float>();
        } else {
            missing.push_back(region);
        }
    }
    Scan scan{columnProducts(unit, unit).cwiseMin(1).cwiseMax(-1), static_cast<int>(series.rows())};
    scan.shrinkage = ledoitWolfShrinkage(unit, scan.connectivity, static_cast<int>(series.cols() - missing.size()));
    for (const int region : missing) {
        scan.connectivity.row(region).setConstant(std::numeric_limits<float>::quiet_NaN());
        scan.connectivity.col(region).setConstant(std::numeric_limits<float>::quiet_NaN());
    }
    scan.connectivity.diagonal().setOnes();
    return scan;
}

Matrix meanConnectivity(std::span<const Observation> observations) {
    if (observations.empty()) {
        return {};
    }
    const Eigen::Index regions = observations.front().scan->connectivity.rows();
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(regions * regions);
    Eigen::ArrayXd counts = sums;
    for (const Observation& observation : observations) {
        const float* values = observation.scan->connectivity.data();
        for (Eigen::Index cell = 0; cell < sums.size(); ++cell) {
            if (!std::isnan(values[cell])) {
                sums[cell] += values[cell];
                ++counts[cell];
            }
        }
    }
    return (sums / counts.max(1)).cast<float>().reshaped(regions, regions);
}

Scan filledScan(const Scan& scan, const Matrix& mean) {
    return {scan.connectivity.array().isNaN().select(mean, scan.connectivity), scan.timePoints, scan.shrinkage};
}

Matrix shrunkCorrelation(const Scan& scan, float leastShrinkage) {
    Matrix shrunk =
        (1 - std::max(leastShrinkage, scan.shrinkage.value_or(kShrinkageWithoutSeries))) * scan.connectivity;
    shrunk.diagonal().setOnes();
    return shrunk;
}

float positiveEigenvalue(float value) {
    return std::max(value, 1e-3F);
}

Matrix partialCorrelation(const Scan& scan, float leastShrinkage) {
    const Matrix precision = mapEigenvalues(shrunkCorrelation(scan, leastShrinkage),
                                            [](float value) { return 1 / positiveEigenvalue(value); });
    const Eigen::VectorXf scale = precision.diagonal().cwiseSqrt().cwiseInverse();
    Matrix partial = -(scale.asDiagonal() * precision * scale.asDiagonal());
    partial.diagonal().setOnes();
    return partial;
}

}  // namespace cohortex
