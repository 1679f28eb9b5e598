#pragma once

#include "engine/analysis/prediction/predictor.h"

namespace cohortex {

/// Against whom a score is read.
enum class Basis {
    HeldOut,         ///< A training subject, against the folds that do not hold them.
    PossibleMember,  ///< The same, for what may be another scan of one.
    KnownSite,       ///< The scan is from a training site.
    AssumedSite,     ///< Nothing tells whether it is.
    AcrossSites,     ///< Against people whose site was left out of training.
    UnseenSite       ///< Against nobody: the site is new, and none could be left out.
};

/// Where one person's scores place them.
struct Standing {
    Basis basis = Basis::AssumedSite;
    RowVector scores;                   ///< For each group.
    std::vector<double> probabilities;  ///< For each group; NaN for an unseen site.
    Estimate result;                    ///< The positive group's probability, or the predicted score.

    bool isCalibrated() const { return basis != Basis::UnseenSite; }
    int likeliestGroup() const;
};

/// The training sites' own spelling of a site, or else the site as it is.
std::string knownSpelling(const Predictor& predictor, const std::string& site);

/// For somebody who is no training subject. The site is empty if it is not known.
Basis basisAt(const Predictor& predictor, const std::string& site);

/// Turns scores into probabilities or predictions with intervals.
class Calibrator {
public:
    explicit Calibrator(const Predictor& predictor);

    /// `fold` is that of a training subject, for the first two bases.
    Standing standing(const RowVector& scores, Basis basis, int fold = 0) const;

private:
    struct Yardstick {
        Calibration calibration;
        double reach = 0;
    };

    bool predictsScore_;
    int positiveGroup_;
    Yardstick withinSites_;
    Yardstick acrossSites_;
    std::vector<Yardstick> withoutFold_;
};

}  // namespace cohortex
