#pragma once

#include "engine/analysis/communities/community_names.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/likeness/score_likeness.h"
#include "engine/analysis/prediction/recognition.h"
#include "engine/analysis/prediction/standing.h"

namespace cohortex {

constexpr const char* kResearchUseNotice =
    "For research use only; this is not a diagnosis. Any probability assumes the training cohort's mix of groups.";

enum class NeighboursBy { Connectome, Score };

/// One person, in the context of a model's training cohort.
struct Assessment {
    std::string id;
    Identity identity;
    Covariates covariates;
    Recognition recognition;
    Standing standing;
    OutOfRange outside;
    std::vector<Neighbour> byScore;  ///< Empty unless the model keeps its people.
    Deviations deviations;
    Partition communities;
    RowVector certainty;  ///< Of each region's community, from 0 to 1.
    Texts unusual;        ///< Why the scan is unlike the training scans, if it is.

    /// The training subject whose very scan this is, or -1.
    int member() const { return recognition.membership == Membership::SameScan ? recognition.member : -1; }

    const std::vector<Neighbour>& neighbours(NeighboursBy likeness) const {
        return likeness == NeighboursBy::Connectome ? recognition.nearest : byScore;
    }
};

/// Scans as a model takes them, and whether it was trained on each.
struct Arrivals {
    Cohort scans;  ///< With their covariates spelled as in training.
    std::vector<Recognition> recognitions;
};

/// What assessments by one predictor share. It takes a while to make; any thread may then use it.
class Assessor {
public:
    Assessor(Predictor predictor, const Job& job);
    Assessor(const Assessor&) = delete;
    Assessor& operator=(const Assessor&) = delete;

    /// The scans must have the predictor's regions, in its order. No scan's result depends on the others.
    Arrivals receive(Cohort scans, const Job& job) const;

    /// Throws Error, naming the people, if the model needs a covariate that one of them lacks.
    void requireCovariates(const Arrivals& arrivals) const;

    /// Those two, and then everything that is said of each person.
    /// `sameScanner` is the user's word that a scan whose site does not tell comes from a training scanner.
    std::vector<Assessment> assess(Cohort scans, const std::function<bool(const Subject&)>& sameScanner,
                                   const Job& job) const;

    const Predictor& predictor() const { return predictor_; }
    /// By connectome if the model keeps its scans, and else by score.
    NeighboursBy likeness() const { return predictor_.keepsScans() ? NeighboursBy::Connectome : NeighboursBy::Score; }

    const BrainMeasures& measures() const { return measures_; }
    /// What stands at each place of Deviations::z.
    const std::vector<FindingId>& items() const { return items_; }
    const std::vector<CommunityName>& communityNames() const { return communityNames_; }

private:
    bool hasHeldOutScore(const Recognition& recognition) const;
    Standing standingOf(const Subject& subject, const Assessment& person, Scanner scanner, const Job& job) const;
    std::optional<Profile> relativeInReference(const Assessment& person, const Profile& own) const;

    Predictor predictor_;
    Recogniser recognise_;
    std::vector<Calibration> withoutFold_;
    std::optional<ScoreLikeness> scoreLikeness_;
    BrainMeasures measures_;
    std::vector<FindingId> items_;
    CommunitySpace space_;
    std::vector<CommunityName> communityNames_;
};

}  // namespace cohortex
