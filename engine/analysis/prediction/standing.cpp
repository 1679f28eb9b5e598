#include "engine/analysis/prediction/standing.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"

#include <algorithm>

namespace cohortex {

int Standing::likeliestGroup() const {
    return static_cast<int>(std::ranges::max_element(probabilities) - probabilities.begin());
}

std::string knownSpelling(const Predictor& predictor, const std::string& site) {
    const Texts known = predictor.siteNames();
    const auto key = [](const std::string& name) { return valueKey(plainValue(name)); };
    const auto found = std::ranges::find(known, key(site), key);
    return found == known.end() ? site : *found;
}

Basis basisAt(const Predictor& predictor, const std::string& site) {
    const Texts known = predictor.siteNames();
    if (std::ranges::binary_search(known, knownSpelling(predictor, site))) {
        return Basis::KnownSite;
    }
    if (predictor.heldOut && predictor.heldOut->bySite.size() > 0) {
        return Basis::AcrossSites;
    }
    return site.empty() || known.empty() ? Basis::AssumedSite : Basis::UnseenSite;
}

Calibrator::Calibrator(const Predictor& predictor)
    : predictsScore_(predictor.predictsScore()), positiveGroup_(predictor.positiveGroup),
      withinSites_{predictor.calibration, predictor.reach} {
    if (!predictor.heldOut) {
        return;
    }
    const HeldOutScores& heldOut = *predictor.heldOut;
    const auto measure = [&](const Matrix& scores, const std::vector<int>& clusters, int foldLeftOut) -> Yardstick {
        std::vector<int> rows;
        for (int row = 0; row < scores.rows(); ++row) {
            if (heldOut.folds[row] != foldLeftOut && scores.row(row).allFinite()) {
                rows.push_back(row);
            }
        }
        const auto picked = [&](const auto& all) { return convertAll(rows, [&](int row) { return all[row]; }); };
        const Matrix own = scores(rows, Eigen::all);
        return {fitCalibration(own, picked(predictor.knownGroups), picked(clusters)),
                predictsScore_ ? predictionReach(own.col(positiveGroup_), picked(predictor.knownScores)) : 0};
    };
    withinSites_ = measure(heldOut.byFold, heldOut.units, -1);
    for (int fold = 0; fold < kCalibrationFolds; ++fold) {
        withoutFold_.push_back(measure(heldOut.byFold, heldOut.units, fold));
    }
    if (heldOut.bySite.size() > 0) {
        const Texts names = predictor.siteNames();
        const auto number = [&](const std::string& site) {
            return static_cast<int>(std::ranges::lower_bound(names, site) - names.begin());
        };
        acrossSites_ = measure(heldOut.bySite, convertAll(heldOut.sites, number), -1);
    }
}

Standing Calibrator::standing(const RowVector& scores, Basis basis, int fold) const {
    if (basis == Basis::UnseenSite) {
        return {basis, scores, std::vector(scores.size(), kUnknown)};
    }
    const auto& [calibration, reach] = basis <= Basis::PossibleMember ? withoutFold_[fold]
                                       : basis == Basis::AcrossSites  ? acrossSites_
                                                                      : withinSites_;
    const double score = scores[positiveGroup_];
    return {basis, scores, calibration.probabilities(scores),
            predictsScore_ ? Estimate{.mean = score, .low = score - reach, .high = score + reach}
                           : calibration.probability(scores, positiveGroup_)};
}

}  // namespace cohortex
