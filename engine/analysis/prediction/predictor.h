#pragma once

#include "engine/analysis/communities/partition.h"
#include "engine/analysis/prediction/calibration.h"
#include "engine/analysis/prediction/member_marks.h"
#include "engine/analysis/prediction/normative_model.h"
#include "engine/analysis/prediction/scan_norms.h"
#include "engine/analysis/prediction/trained_covariates.h"
#include "engine/analysis/study/study_plan.h"
#include "engine/core/job.h"
#include "engine/model/model.h"

namespace cohortex {

constexpr int kCalibrationFolds = 5;

/// The training subjects themselves. A project holds them, and a model file only if that is asked for.
struct TrainingPeople {
    std::vector<Subject> subjects;  ///< In the order of MemberMarks::signatures.
    Texts columns;                  ///< Of their attributes: quantities from the subject table.
    Target target;
    Matrix scores;                      ///< Subjects x groups, each from the model that left their fold out.
    std::vector<int> folds;             ///< Empty if the scores are those in training.
    std::vector<int> referenceMembers;  ///< Those in the normative model.
    std::vector<ModelPtr> withoutFold;  ///< Empty unless the subjects have their scans.

    bool hasScans() const { return !withoutFold.empty(); }
    std::vector<int> units() const { return numbered(convertAll(subjects, &Subject::unit)); }

    /// All but the scans and the models.
    void fields(auto& field) {
        field("subjects", subjects);
        field("columns", columns);
        field("target", target);
        field("scores", scores);
        field("folds", folds);
        field("referenceMembers", referenceMembers);
    }
    void checkStored() const;
};

/// A model trained on a whole cohort, with all that it takes to assess one person.
struct Predictor {
    static constexpr int kEverybody = -1;

    std::string cohortName;
    bool simulated = false;
    bool correlations = true;
    std::shared_ptr<const Atlas> atlas;
    std::optional<Texts> measures;  ///< If it combines several. All but the scores is about the first.

    std::string targetName;
    bool continuous = false;  ///< The groups are then the target's halves.
    Texts groups;
    std::vector<int> groupSizes;
    int positiveGroup = 0;

    std::string method;
    Settings settings;
    std::string numerics;  ///< That trained it.
    std::uint64_t seed = 1;
    ModelPtr model;

    TrainedCovariates covariates;
    double heldOutMetric = 0;  ///< The subject AUC, or r, of the scores that the calibration was fitted on.
    bool nearChance = false;
    Calibration withinSites;
    std::optional<Calibration> acrossSites;  ///< From models that each left whole sites out, if there were enough.
    ScanNorms norms;
    MemberMarks marks;

    int referenceGroup = kEverybody;                  ///< With whom a person is compared.
    std::shared_ptr<const NormativeModel> normative;  ///< Null if that group is too small.
    Settings communitySettings;
    Partition consensus;  ///< The average brain's communities, from which a person's start.
    Partition referenceCommunities;
    int communityCount = 0;

    std::optional<TrainingPeople> people;

    const TargetKind& kind() const { return TargetKind::of(continuous); }
    bool keepsScans() const { return people && people->hasScans(); }

    /// One with no classes if training did not have it.
    TrainedCovariate covariate(const VariableKey& key) const;

    /// A cohort of the training subjects; it is empty unless their scans are kept.
    Cohort members() const;
    /// A cohort whose one subject has the training subjects' mean connectivity.
    Cohort averageBrain() const;

    /// What it was trained on and how well it does, in a few sentences.
    std::string summary() const;

    /// All but the model.
    void fields(auto& field) {
        field("cohort", cohortName);
        field("simulated", simulated);
        field("correlations", correlations);
        field("atlas", atlas);
        field("measures", measures);
        field("target", targetName);
        field("continuous", continuous);
        field("groups", groups);
        field("group-sizes", groupSizes);
        field("positive-group", positiveGroup);
        field("method", method);
        field("settings", settings);
        field("numerics", numerics);
        field("seed", seed);
        field("covariates", covariates);
        field("held-out-metric", heldOutMetric);
        field("near-chance", nearChance);
        field("within-sites", withinSites);
        field("across-sites", acrossSites);
        field("norms", norms);
        field("marks", marks);
        field("reference-group", referenceGroup);
        field("normative", normative);
        field("community-settings", communitySettings);
        field("consensus", consensus);
        field("reference-communities", referenceCommunities);
        field("communities", communityCount);
        field("people", people);
    }
    void checkStored() const;
};

}  // namespace cohortex
