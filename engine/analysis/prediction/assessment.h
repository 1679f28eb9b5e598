#pragma once

#include "engine/analysis/communities/community_names.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/likeness/connectomes.h"
#include "engine/analysis/likeness/score_likeness.h"
#include "engine/analysis/prediction/reference_model.h"
#include "engine/analysis/prediction/standing.h"

namespace cohortex {

constexpr const char* kResearchUseNotice =
    "For research use only; this is not a diagnosis. Any probability assumes the training cohort's mix of groups.";

enum class NeighboursBy { Connectome, Score };

/// One person, in the context of a model's training cohort.
struct Assessment {
    std::string id;
    Covariates covariates;
    int member = -1;        ///< The training subject whose very scan this is.
    bool namesake = false;  ///< A training subject has this ID, and the model that scored it had seen them.
    Standing standing;
    // The most similar first, and a member among them.
    std::vector<Neighbour> byConnectome;  ///< Empty unless the model keeps its people.
    std::vector<Neighbour> byScore;
    Deviations deviations;
    Partition communities;
    Texts unusual;  ///< Why the scan is unlike the training scans, if it is.

    const std::vector<Neighbour>& neighbours(NeighboursBy likeness) const {
        return likeness == NeighboursBy::Connectome ? byConnectome : byScore;
    }
};

/// Throws Error, naming the people, if the model needs a covariate that one of them lacks.
void requireCovariates(const Model& model, const Cohort& scans);

/// What assessments by one predictor share. It takes a while to make; any thread may then use it.
class Assessor {
public:
    Assessor(Predictor predictor, const Job& job);

    /// The scans must have the predictor's regions, in its order. No scan's result depends on the others.
    /// Throws as requireCovariates() does.
    std::vector<Assessment> assess(Cohort scans, const Job& job) const;

    const Predictor& predictor() const { return predictor_; }
    /// The better that the model allows.
    NeighboursBy likeness() const { return connectomes_ ? NeighboursBy::Connectome : NeighboursBy::Score; }
    /// Subjects x groups: the training subjects' scores, against which one of this basis is read.
    const Matrix& knownScores(Basis basis = Basis::KnownSite) const;
    const BrainMeasures& measures() const { return measures_; }
    /// What stands at each place of Deviations::z.
    const std::vector<FindingId>& items() const { return items_; }
    const std::vector<CommunityName>& communityNames() const { return communityNames_; }

private:
    Assessment assessOne(const Subject& subject, Profile profile, const Job& job) const;
    int possibleMember(const Assessment& person, int namesake) const;
    Standing standingOf(const Observation& observation, int member, bool sameScan, const Job& job) const;
    std::optional<ReferenceModel::Member> relativeInReference(int member, bool sameScan, const Profile& own) const;

    Predictor predictor_;
    Calibrator calibrator_;
    Matrix knownScores_;
    ScoreLikeness scoreLikeness_;
    std::optional<Connectomes> connectomes_;
    BrainMeasures measures_;
    std::vector<FindingId> items_;
    CommunitySpace space_;
    std::vector<CommunityName> communityNames_;
};

}  // namespace cohortex
