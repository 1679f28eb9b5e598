#include "engine/cohort/connectivity.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/matrix_logarithm.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/products.h"
#include "engine/core/sums.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace cohortex {
namespace {

/// Near what Ledoit-Wolf gives for resting-state scans of the usual length.
constexpr float kShrinkageWithoutSeries = 0.05F;

/// For the worst eigenvalue. It leaves each entry an error of about a hundredth of its spread between people.
constexpr float kLogarithmTolerance = 2e-2F;

/// Ledoit and Wolf (2004) for columns of unit length, whose target is the identity.
float ledoitWolfShrinkage(const Matrix& series, const Matrix& correlations, int presentRegions) {
    const auto timePoints = static_cast<double>(series.rows());
    const double squares = exactSquaredNorm(correlations);
    const double distance = squares - presentRegions;
    const double noise = series.rowwise().squaredNorm().cast<double>().squaredNorm() - squares / timePoints;
    return distance > 0 ? static_cast<float>(std::clamp(noise / distance, 0.0, 1.0)) : 0;
}

float shrinkageOf(const Scan& scan, float leastShrinkage) {
    return std::max(leastShrinkage, scan.shrinkage.value_or(kShrinkageWithoutSeries));
}

}  // namespace

Scan scanFromTimeSeries(const Eigen::MatrixXd& series) {
    Eigen::MatrixXf columns = Eigen::MatrixXf::Zero(series.rows(), series.cols());
    std::vector<int> missing;
    for (int region = 0; region < series.cols(); ++region) {
        const double mean = series.col(region).mean();
        const double length = (series.col(region).array() - mean).matrix().norm();
        if (std::isfinite(length) && length > 1e-10 * std::abs(mean)) {
            standardise({series.col(region).data(), static_cast<std::size_t>(series.rows())}, mean, length,
                        columns.col(region).data());
        } else {
            missing.push_back(region);
        }
    }
    const Matrix unit = columns;
    Scan scan{Matrix(unit.cols(), unit.cols()), static_cast<int>(series.rows())};
    fetchPages({scan.connectivity.data(), scan.connectivity.data() + scan.connectivity.size()});
    multiplySymmetric(factor(unit).transposed(), factor(unit), scan.connectivity);
    scan.connectivity = scan.connectivity.cwiseMin(1).cwiseMax(-1);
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
    // Each thread takes a band of every matrix, so the order of each sum stays the same.
    constexpr int kBands = 4;
    Matrix means(regions, regions);
    parallelFor(kBands, [&](int band) {
        const Eigen::Index first = means.size() * band / kBands;
        const Eigen::Index count = means.size() * (band + 1) / kBands - first;
        PresentMean mean(count);
        for (const Observation& observation : observations) {
            mean.add(RowVector::Map(observation.scan->connectivity.data() + first, count));
        }
        RowVector::Map(means.data() + first, count) = mean.value();
    });
    return means;
}

Scan filledScan(const Scan& scan, const Matrix& mean) {
    return {scan.connectivity.array().isNaN().select(mean, scan.connectivity), scan.timePoints, scan.shrinkage};
}

Matrix shrunkCorrelation(const Scan& scan, float leastShrinkage) {
    Matrix shrunk = (1 - shrinkageOf(scan, leastShrinkage)) * scan.connectivity;
    shrunk.diagonal().setOnes();
    return shrunk;
}

Matrix logCorrelation(const Scan& scan, float leastShrinkage) {
    Matrix shrunk = shrunkCorrelation(scan, leastShrinkage);
    const bool complete = !std::isnan(shrunk.sum());
    if (!complete) {
        shrunk = shrunk.array().isNaN().select(0, shrunk);
    }
    // Correlations of whole time series have no negative eigenvalue, but a matrix from a file may.
    Matrix logarithm = symmetricLogarithm(
        shrunk, {0.98F * shrinkageOf(scan, leastShrinkage), scan.shrinkage.has_value()}, kLogarithmTolerance);
    if (!complete) {
        logarithm = scan.connectivity.array().isNaN().select(scan.connectivity, logarithm);
        for (Eigen::Index region = 0; region < logarithm.rows(); ++region) {
            if (logarithm.row(region).array().isNaN().count() == logarithm.cols() - 1) {
                logarithm(region, region) = std::numeric_limits<float>::quiet_NaN();
            }
        }
    }
    return logarithm;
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
