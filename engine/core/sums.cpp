#include "engine/core/sums.h"

#include <cmath>

namespace cohortex {

double exactSquaredNorm(const Matrix& matrix) {
    const float* values = matrix.data();
    const Eigen::Index size = matrix.size();
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(8)
    for (Eigen::Index cell = 0; cell < size; ++cell) {
        sum += static_cast<double>(values[cell]) * values[cell];
    }
    return sum;
}

void standardise(std::span<const double> values, double mean, double length, float* scaled) {
    const double* own = values.data();
    const std::size_t size = values.size();
#pragma omp simd
    for (std::size_t cell = 0; cell < size; ++cell) {
        scaled[cell] = static_cast<float>((own[cell] - mean) / length);
    }
}

void PresentMean::add(const Eigen::Ref<const RowVector>& row) {
    ++rows_;
    if (std::isnan(row.sum())) {
        sums_ += row.array().isNaN().select(0, row).cast<double>();
        missing_ += row.array().isNaN().cast<double>().matrix();
        return;
    }
    const float* values = row.data();
    double* sums = sums_.data();
    const Eigen::Index size = sums_.size();
#pragma omp simd
    for (Eigen::Index cell = 0; cell < size; ++cell) {
        sums[cell] += values[cell];
    }
}

RowVector PresentMean::value() const {
    return (sums_.array() / (rows_ - missing_.array()).max(1)).cast<float>();
}

}  // namespace cohortex
