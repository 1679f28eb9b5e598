#include "engine/analysis/findings/people_behind.h"

#include "engine/core/linear_algebra.h"

#include <cmath>

namespace cohortex {
namespace {

constexpr int kLeastSiteFreedom = 4;

}  // namespace

PeopleBehind peopleBehind(const LinearDesign& design, const Matrix& values) {
    const Matrix byRow = design.rowMeans(values);
    PeopleBehind people{std::vector(design.size(), kUnknown), testEffects(design, byRow).front()};
    std::vector<int> known;
    std::map<int, std::vector<int>> bySite;
    for (int row = 0; row < design.size(); ++row) {
        if (std::isfinite(byRow(row, 0))) {
            known.push_back(row);
            bySite[design.rows[row].site].push_back(row);
        }
    }
    if (known.empty()) {
        return people;
    }
    // The covariates' weights come from the whole model, so that the effect stays in the values at its tested size.
    const LinearDesign present = design.part(known);
    const Eigen::MatrixXd nuisance = ModelBasis(present).nuisance;
    Eigen::MatrixXd model(present.size(), nuisance.cols() + present.effects.cols());
    model << nuisance, present.effects;
    const Eigen::VectorXd own = byRow(known, 0).cast<double>();
    const Eigen::VectorXd added = nuisance * solveLeastSquares(model, own).topRows(nuisance.cols());
    Eigen::VectorXd::Map(people.adjusted.data(), design.size())(known) = (own - added).array() + added.mean();

    for (const auto& [site, rows] : bySite) {
        const EffectTest test = testEffects(design.part(rows), byRow(rows, Eigen::all)).front();
        if (bySite.size() > 1 && !std::isnan(people.overall.t) && test.freedom >= kLeastSiteFreedom) {
            people.sites.push_back({design.siteNames[site], static_cast<int>(rows.size()), test});
        }
    }
    return people;
}

}  // namespace cohortex
