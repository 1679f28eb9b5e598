#pragma once

#include "engine/analysis/communities/partition.h"
#include "engine/analysis/prediction/calibration.h"
#include "engine/analysis/prediction/scan_norms.h"
#include "engine/analysis/study_plan.h"
#include "engine/model/model.h"

namespace cohortex {

/// A model trained on a whole cohort, with all that it takes to assess a new person.
struct Predictor {
    std::string cohortName;
    bool simulated = false;
    std::shared_ptr<const Atlas> atlas;
    std::vector<std::string> groups;
    int positiveGroup = 0;

    std::string method;
    Settings settings;
    std::string numerics;  ///< That trained it.
    std::uint64_t seed = 1;
    ModelPtr model;

    // One entry for each training subject.
    std::vector<std::string> knownIds;
    std::vector<int> knownGroups;

    Calibration calibration;
    double heldOutMetric = 0;  ///< The subject AUC, or r, of the scores that the calibration was fitted on.
    bool nearChance = false;
    ScanNorms norms;
    Partition consensus;
    int communityCount = 0;

    // For a score. The groups are then its halves.
    std::string scoreName;
    std::vector<double> knownScores;
    double reach = 0;  ///< 95% of the held-out predictions missed by no more.

    bool predictsScore() const { return !knownScores.empty(); }
    /// The group, or the score, of a training subject.
    std::string knownLabel(int known) const;

    /// What it was trained on and how well it does, in a few sentences.
    std::string summary() const;
};

/// Trains the plan's first method on everybody, and calibrates it on the held-out scores of five folds.
/// Throws Error if the cohort is too small for that.
Predictor trainPredictor(const Cohort& cohort, StudyPlan plan, const Job& job);

/// With "known-1", "known-2" and so on in place of the training subjects' IDs.
Predictor withoutIds(Predictor predictor);

}  // namespace cohortex
