#include "engine/analysis/prediction/standing.h"

#include "engine/core/text.h"

namespace cohortex {

int Standing::likeliestGroup() const {
    return static_cast<int>(std::ranges::max_element(probabilities) - probabilities.begin());
}

Basis basisAt(const Predictor& predictor, const std::string& site, Scanner scanner) {
    const Texts known = predictor.covariate(kSite).classes;
    if (contains(known, site)) {
        return Basis::KnownSite;
    }
    const bool tells = !site.empty() && !known.empty();
    if (!tells && scanner == Scanner::SameAsTraining) {
        return Basis::AssumedSite;
    }
    if (predictor.acrossSites) {
        return Basis::AcrossSites;
    }
    return tells ? Basis::UnseenSite : Basis::UnknownScanner;
}

const Calibration& calibrationFor(const Predictor& predictor, Basis basis) {
    return basis == Basis::AcrossSites ? *predictor.acrossSites : predictor.withinSites;
}

Estimate calibratedResult(const Calibration& calibration, const Predictor& predictor, const RowVector& scores) {
    const double score = scores[predictor.positiveGroup];
    return predictor.continuous
               ? Estimate{.mean = score, .low = score - calibration.halfWidth, .high = score + calibration.halfWidth}
               : calibration.probability(scores, predictor.positiveGroup);
}

Standing standingOn(const Calibration& calibration, const Predictor& predictor, const RowVector& scores, Basis basis) {
    // The score files of a model from before numerics 3 stay as they were. No page shows such a result.
    const bool withheld = predictor.nearChance && parseNumber(predictor.numerics).value_or(0) >= 3;
    Standing standing{basis, scores, std::vector(scores.size(), kUnknown), {}, !withheld};
    if (standing.isCalibrated()) {
        standing.probabilities = calibration.probabilities(scores);
        standing.result = calibratedResult(calibration, predictor, scores);
    }
    return standing;
}

}  // namespace cohortex
