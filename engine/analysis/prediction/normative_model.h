#pragma once

#include "engine/analysis/findings/measures.h"
#include "engine/analysis/prediction/regression_sums.h"
#include "engine/cohort/covariate_coding.h"

namespace cohortex {

constexpr double kDeviationLevel = 0.05;

/// One person, as a NormativeModel sees them.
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

/// What is usual in a reference group, given the covariates. It holds sums, and nothing that is tied to a person.
class NormativeModel {
public:
    /// With fewer, no deviation could reach kDeviationLevel.
    static constexpr int kFewestPeople = 20;

    /// Whole ranks flag at most 5% of the usual people, but only 3% with a group of 30. Interpolated ones flag about
    /// 5%.
    enum class Ranks { Whole, Interpolated };

    NormativeModel() = default;
    /// The people are unrelated.
    explicit NormativeModel(const std::vector<Profile>& people);

    /// By the covariates that are known of the person, and without `leftOut`, who is one of the group.
    Deviations deviations(const Profile& person, const std::optional<Profile>& leftOut = {},
                          Ranks ranks = Ranks::Whole) const;

    int peopleCount() const { return peopleCount_; }
    Eigen::Index measureCount() const { return sums_.measureCount(); }

    void fields(auto& field) {
        field("people", peopleCount_);
        field("sites", sites_);
        field("coding", coding_);
        field("centre", centre_);
        field("sums", sums_);
        field("extremes", extremes_);
        field("extremes-across-sites", extremesAcrossSites_);
    }
    void checkStored() const;

private:
    Eigen::VectorXd termsOf(const Covariates& covariates) const;
    Eigen::VectorXd centred(const Profile& person) const;
    RegressionSums sumsWithout(const Profile& member) const;
    double largestDeviation(const RegressionSums& sums, const Profile& person) const;
    void measureExtremes(const std::vector<Profile>& people);

    int peopleCount_ = 0;
    Texts sites_;  ///< Sorted, and only those with enough people to adjust for.
    CovariateCoding coding_;
    Matrix centre_;  ///< One row.
    RegressionSums sums_;
    // The members' largest deviations from the others, and from the people of other sites. Both are sorted.
    std::vector<double> extremes_;
    std::vector<double> extremesAcrossSites_;
};

}  // namespace cohortex
