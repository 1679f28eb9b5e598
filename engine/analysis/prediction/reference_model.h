#pragma once

#include "engine/analysis/findings/measures.h"
#include "engine/analysis/prediction/reference_sums.h"
#include "engine/cohort/covariate_coding.h"

namespace cohortex {

constexpr double kDeviationLevel = 0.05;

/// One person, as a ReferenceModel sees them.
struct Profile {
    Covariates covariates;
    RowVector measures;  ///< The pairs of networks, then the regions.
};

std::vector<Profile> profilesOf(const Cohort& cohort);

/// What stands at each place of a profile's measures.
std::vector<FindingId> profileItems(const BrainMeasures& measures);

struct Deviations {
    RowVector z;  ///< In the order of a profile's measures; empty if there is no reference.
    /// The share of the reference group that has a larger deviation anywhere. NaN for a site of which the group has too
    /// few, unless it has enough sites to tell what another site does.
    std::vector<double> familyP;
    Texts adjustedFor;
    Texts outOfRange;  ///< Those of them that lie so far from the group's that little can be predicted.

    bool isCorrected() const;
    /// Places in `z`, the largest deviation first.
    std::vector<int> ranked() const;
    std::vector<int> flagged() const;
};

/// What is usual in a reference group at a given age, sex, motion and site. It holds sums, and nobody's values.
class ReferenceModel {
public:
    /// With fewer, no deviation could reach kDeviationLevel.
    static constexpr int kFewestPeople = 20;

    /// The people are unrelated. `members` are their places in the training cohort.
    ReferenceModel(std::vector<int> members, const std::vector<Profile>& people);
    /// Throws Error if it is damaged.
    explicit ReferenceModel(const Record& record);

    struct Member {
        int place = 0;  ///< In members().
        Profile profile;
    };

    /// By the covariates that are known of the person, and without `leftOut`.
    Deviations deviations(const Profile& person, const std::optional<Member>& leftOut = {}) const;

    const std::vector<int>& members() const { return members_; }
    Eigen::Index measureCount() const { return sums_.measureCount(); }
    Record record() const;

private:
    Eigen::VectorXd termsOf(const Covariates& covariates) const;
    Eigen::VectorXd centred(const Profile& person) const;

    void measureExtremes(const std::vector<Profile>& people);

    std::vector<int> members_;
    Texts sites_;  ///< Sorted, and only those with enough people to adjust for.
    CovariateCoding design_;
    Matrix centre_;  ///< One row.
    ReferenceSums sums_;
    // Each member's largest deviation from the others, and from the people of other sites. NaN where not measured.
    std::vector<double> extremes_;
    std::vector<double> extremesAcrossSites_;
};

}  // namespace cohortex
