#include "engine/cohort/combined_scans.h"

#include "engine/cohort/connectivity.h"

namespace cohortex {
namespace {

Matrix testedScale(const Matrix& connectivity, bool correlations) {
    return correlations ? Matrix(connectivity.unaryExpr(&fisherZ)) : connectivity;
}

}  // namespace

std::shared_ptr<const Scan> meanOfRuns(const Cohort& cohort, const std::vector<int>& runs) {
    if (runs.size() == 1) {
        return cohort.subjects[runs.front()].observation.scan;
    }
    const Eigen::Index regions = cohort.regionCount();
    Matrix connectivity = Matrix::Zero(regions, regions);
    Matrix counts = connectivity;
    for (const int run : runs) {
        const Matrix values = testedScale(cohort.subjects[run].connectivity(), cohort.correlations);
        connectivity.array() += values.array().isNaN().select(0, values.array());
        counts.array() += (!values.array().isNaN()).cast<float>();
    }
    connectivity.array() /= counts.array();
    if (cohort.correlations) {
        connectivity = connectivity.array().tanh();
    }
    connectivity.diagonal().setOnes();
    return std::make_shared<const Scan>(
        Scan{.connectivity = std::move(connectivity),
             .runs = convertAll(runs, [&](int run) { return cohort.subjects[run].observation.scan; })});
}

void weighVisits(std::vector<VisitScan>& visits) {
    const std::vector<double> times = convertAll(visits, &VisitScan::time);
    Eigen::ArrayXd centred = Eigen::ArrayXd::Map(times.data(), std::ssize(times));
    centred -= centred.mean();
    for (int place = 0; VisitScan & visit : visits) {
        visit.weight = centred[place++] / centred.square().sum();
    }
}

Scan changeScan(std::vector<VisitScan> visits, bool correlations) {
    weighVisits(visits);
    const Eigen::Index regions = visits.front().scan->connectivity.rows();
    Matrix change = Matrix::Zero(regions, regions);
    for (const VisitScan& visit : visits) {
        change += static_cast<float>(visit.weight) * testedScale(visit.scan->connectivity, correlations);
    }
    change.diagonal().setOnes();
    return {.connectivity = std::move(change), .visits = std::move(visits)};
}

}  // namespace cohortex
