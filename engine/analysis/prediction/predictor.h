#pragma once

#include "engine/analysis/communities/partition.h"
#include "engine/analysis/prediction/calibration.h"
#include "engine/analysis/prediction/held_out.h"
#include "engine/analysis/prediction/scan_norms.h"
#include "engine/analysis/study/study_plan.h"

namespace cohortex {

class ReferenceModel;

/// The training subjects themselves, whom their connectomes identify.
struct KeptPeople {
    std::vector<Subject> subjects;  ///< Each with an observation and attributes, and no name.
    Texts columns;                  ///< Of the attributes: the subject table's scores.
    std::vector<ModelPtr> withoutFold;
};

/// A model trained on a whole cohort, with all that it takes to assess one person.
struct Predictor {
    static constexpr int kEverybody = -1;

    std::string cohortName;
    bool simulated = false;
    bool correlations = true;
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
    Texts knownPeople;  ///< Shared by a person's scans. Empty in format 1, and once the IDs are replaced.
    std::vector<int> knownGroups;

    // The table's spellings of sex, and what each stands for.
    Texts sexes;
    Texts sexTitles;

    Calibration calibration;
    double heldOutMetric = 0;  ///< The subject AUC, or r, of the scores that the calibration was fitted on.
    bool nearChance = false;
    std::optional<HeldOutScores> heldOut;  ///< A model of format 1 has none.
    ScanNorms norms;

    int referenceGroup = kEverybody;                  ///< With whom a person is compared.
    std::shared_ptr<const ReferenceModel> reference;  ///< Null if that group is too small, and in format 1.

    Settings communitySettings;
    Partition consensus;  ///< The average brain's communities, from which a person's start.
    Partition referenceCommunities;
    int communityCount = 0;

    std::optional<KeptPeople> kept;

    // For a score. The groups are then its halves.
    std::string scoreName;
    std::vector<double> knownScores;
    double reach = 0;  ///< 95% of the held-out predictions missed by no more.

    bool predictsScore() const { return !knownScores.empty(); }
    /// The group, or the score, of a training subject.
    std::string knownLabel(int known) const;
    std::string sexTitle(const std::string& sex) const;
    /// The named ones, sorted.
    Texts siteNames() const;

    /// A cohort of the training subjects; it is empty unless they are kept.
    Cohort members() const;
    /// A cohort whose one subject has the training subjects' mean connectivity.
    Cohort averageBrain() const;

    /// What it was trained on and how well it does, in a few sentences.
    std::string summary() const;
};

/// Trains the plan's first method on everybody, and calibrates it on the held-out scores of five folds, and of whole
/// sites where there are enough. It keeps the people. `communities` takes precedence over the plan's settings for
/// those. Throws Error if the cohort is too small.
Predictor trainPredictor(const Cohort& cohort, StudyPlan plan, const Job& job, const Settings& communities = {});

}  // namespace cohortex
