#include "engine/analysis/findings/statistic.h"

#include "engine/analysis/findings/least_squares.h"
#include "engine/analysis/findings/wild_bootstrap.h"

#include <cmath>

namespace cohortex {

std::unique_ptr<Statistic> makeStatistic(const LinearDesign& design, Matrix values) {
    if (design.resampling == Resampling::WildBootstrap) {
        return std::make_unique<RobustStatistic>(design, values);
    }
    return std::make_unique<LinearStatistic>(design, std::move(values));
}

Eigen::MatrixXd effectBasis(const Projection& covariates, const Eigen::MatrixXd& effects) {
    const Projection whole(sideBySide(covariates.basis(), effects));
    return whole.basis().rightCols(whole.rank() - covariates.rank());
}

std::map<std::vector<int>, std::vector<int>> measuresByMissingRows(const Matrix& values) {
    std::vector<std::vector<int>> missing(values.cols());
    for (int row = 0; row < values.rows(); ++row) {
        if (std::isfinite(values.row(row).sum())) {
            continue;
        }
        for (int measure = 0; measure < values.cols(); ++measure) {
            if (!std::isfinite(values(row, measure))) {
                missing[measure].push_back(row);
            }
        }
    }
    std::map<std::vector<int>, std::vector<int>> measures;
    for (int measure = 0; measure < values.cols(); ++measure) {
        measures[missing[measure]].push_back(measure);
    }
    return measures;
}

bool hasEnoughFreedom(double own, double whole) {
    constexpr double kAmpleFreedom = 15;
    return own > 0 && own >= std::min(kAmpleFreedom, whole / 2);
}

}  // namespace cohortex
