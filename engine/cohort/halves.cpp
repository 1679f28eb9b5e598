#include "engine/cohort/halves.h"

#include "engine/cohort/connectivity.h"

namespace cohortex {

bool keepsHalves(int index, int count) {
    return index * kMostHalvedScans / count != (index + 1) * kMostHalvedScans / count;
}

std::vector<Matrix> halvesOf(const Eigen::MatrixXd& series) {
    constexpr int kShortestHalf = 20;
    const Eigen::Index half = series.rows() / 2;
    if (half < kShortestHalf) {
        return {};
    }
    return {scanFromTimeSeries(series.topRows(half)).connectivity,
            scanFromTimeSeries(series.bottomRows(series.rows() - half)).connectivity};
}

}  // namespace cohortex
