#include "engine/import/preprocess/cleaning.h"

#include "engine/core/linear_algebra.h"
#include "engine/import/preprocess/spline.h"

namespace cohortex {
namespace {

/// Otherwise the rounding errors of cleaning a constant would pass for a signal.
void zeroFlatColumns(Eigen::MatrixXd& series, const std::vector<int>& kept) {
    for (auto column : series.colwise()) {
        const Eigen::VectorXd values = column(kept);
        if (!values.allFinite() || values.minCoeff() == values.maxCoeff()) {
            column.setZero();
        }
    }
}

void removeTrend(Eigen::MatrixXd& series) {
    const Eigen::VectorXd ramp = Eigen::VectorXd::LinSpaced(series.rows(), -1, 1).normalized();
    for (auto column : series.colwise()) {
        column.array() -= column.mean();
        column -= ramp.dot(column) * ramp;
    }
}

/// A filter needs evenly spaced points, and would smear a spike over its neighbours, so gaps are bridged first.
Eigen::MatrixXd scrubbedAndFiltered(Eigen::MatrixXd series, const CleaningSteps& cleaning) {
    std::vector<int> kept = cleaning.kept;
    zeroFlatColumns(series, kept);
    if (cleaning.band) {
        interpolateGaps(series, kept);
        series = series.middleRows(kept.front(), kept.back() - kept.front() + 1).eval();
    } else {
        series = series(kept, Eigen::all).eval();
    }
    if (cleaning.detrend) {
        removeTrend(series);
    }
    if (!cleaning.band) {
        return series;
    }
    bandPass(series, *cleaning.band);
    for (int& row : kept) {
        row -= cleaning.kept.front();
    }
    return series(kept, Eigen::all);
}

}  // namespace

Eigen::MatrixXd cleanSeries(const Eigen::MatrixXd& series, const CleaningSteps& cleaning) {
    Eigen::MatrixXd cleaned = scrubbedAndFiltered(series, cleaning);
    if (cleaning.confounds.size() > 0) {
        Eigen::MatrixXd confounds = scrubbedAndFiltered(cleaning.confounds, cleaning);
        for (auto column : confounds.colwise()) {
            column.array() -= column.mean();
            column.normalize();
        }
        cleaned -= confounds * solveLeastSquares(confounds, cleaned);
    }
    return cleaned;
}

}  // namespace cohortex
