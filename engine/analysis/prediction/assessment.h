#pragma once

#include "engine/analysis/communities/brain_network.h"
#include "engine/analysis/prediction/predictor.h"

namespace cohortex {

constexpr const char* kResearchUseNotice =
    "For research use only; this is not a diagnosis. Probabilities assume the training cohort's mix of groups and "
    "scanners.";

struct Neighbour {
    int known = 0;  ///< Index into the predictor's training subjects.
    double similarity = 0;
};

/// What a predictor makes of one new scan.
struct Assessment {
    std::string id;
    double score = 0;                   ///< The predicted score, or else higher for the positive group.
    std::vector<double> probabilities;  ///< One for each group.
    int likeliestGroup = 0;
    std::vector<Neighbour> neighbours;  ///< The most similar first.
    BrainNetwork network;               ///< Its communities are numbered to match the training cohort's consensus.
    std::vector<std::string> unusual;   ///< Why it is unlike the training scans, if it is.
    int repeats = -1;                   ///< The training subject whose scan this is, if any.

    /// Every reason to doubt the score, as sentences; empty if there is none.
    std::string cautions(const Predictor& predictor) const;

    /// "unusual", "trained on" or "typical".
    const char* standing() const;
};

/// Throws Error, naming the people, if the model needs a covariate that one of them lacks.
void requireCovariates(const Model& model, const Cohort& scans);

/// The scans must have the predictor's regions, in its order. No scan's result depends on the others.
/// Throws as requireCovariates() does.
std::vector<Assessment> assess(const Predictor& predictor, const Cohort& scans, const Job& job);

}  // namespace cohortex
