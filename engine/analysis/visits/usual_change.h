#pragma once

#include "engine/analysis/prediction/normative_model.h"
#include "engine/core/table.h"

#include <map>

namespace cohortex {

/// How much the controls, or the placebo arm, change: the yardstick for one person's change.
class UsualChange {
public:
    /// `change` analyses a change.
    explicit UsualChange(CohortPtr change);

    /// Against the reference's change over the same visits, since a short slope is noisier than a long one. Somebody of
    /// the reference is compared with the others. Empty if there are too few of those.
    Deviations of(int person) const;

    const BrainMeasures& measures() const { return measures_; }
    /// What stands at each place of Deviations::z.
    const std::vector<FindingId>& items() const { return items_; }

    /// With whom people are compared, and for how many of them that is too few.
    std::string summary() const;
    std::string sentence(int person) const;

    /// For these people, the largest deviation of each first.
    Table table(const std::vector<int>& people) const;

private:
    /// The reference people who came to the first and the last of some visits, and their change over those.
    struct Yardstick {
        std::vector<int> members;
        std::vector<Profile> profiles;
        std::optional<NormativeModel> model;
    };

    std::vector<int> visitsOf(int person) const;
    Profile withEqualNoise(Profile profile, const std::vector<VisitScan>& visits) const;
    Yardstick yardstickOver(const std::vector<int>& visits, const std::vector<std::vector<Profile>>& byVisit) const;
    std::string titleOf(const std::vector<int>& members) const;

    CohortPtr cohort_;
    BrainMeasures measures_;
    std::vector<FindingId> items_;
    std::vector<Profile> profiles_;
    std::optional<int> group_;
    std::vector<int> reference_;                        ///< One of each family.
    std::map<std::vector<int>, Yardstick> yardsticks_;  ///< By the visits to which somebody came.
};

/// One person's columns that differ between visits: a row for each, and a column for each visit that is analysed.
Table scoresByVisit(const Cohort& change, int person);

}  // namespace cohortex
