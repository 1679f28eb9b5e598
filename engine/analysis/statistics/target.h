#pragma once

#include "engine/analysis/statistics/target_kind.h"

namespace cohortex {

/// What a study tries to tell from the scans. Splits, shuffles, summaries and tables ask it, and know no groups.
struct Target {
    std::string column;
    std::vector<std::string> groupNames;
    int positiveGroup = 0;
    std::vector<int> groups;     ///< One for each subject.
    std::vector<double> scores;  ///< Empty unless the target is a score; the groups are then its halves.

    static Target of(const Cohort& cohort);

    bool isContinuous() const { return !scores.empty(); }
    const TargetKind& kind() const { return TargetKind::of(isContinuous()); }
    int groupCount() const { return static_cast<int>(groupNames.size()); }
    std::vector<int> groupSizes() const;
    const std::string& positiveName() const { return groupNames[positiveGroup]; }

    /// Every split keeps the strata in proportion.
    int stratumCount() const { return groupCount(); }
    int stratum(int subject) const { return groups[subject]; }
    const std::string& stratumName(int stratum) const { return groupNames[stratum]; }

    /// Each subject gets the value of its donor: a shuffle, or a part of the subjects.
    Target takenFrom(const std::vector<int>& donors) const;

    /// The score, or else the group's number: what orders people in a picture.
    double value(int subject) const { return isContinuous() ? scores[subject] : groups[subject]; }
    /// What a model's output for this group should follow: the score, or 1 for a member and 0 for anybody else.
    double truth(int subject, int group) const {
        return isContinuous() ? scores[subject] : static_cast<double>(groups[subject] == group);
    }

    /// The group's name, or the score.
    std::string valueText(int subject) const;
    /// What guessing achieves: for accuracy, by always naming the largest group.
    double chance(Metric metric) const { return metricRow(metric).chance(*this); }
    std::string meaning(Metric metric) const;

    bool operator==(const Target&) const = default;

    void fields(auto& field) {
        field("labelColumn", column);
        field("groupNames", groupNames);
        field("positiveGroup", positiveGroup);
        field("groups", groups);
        field("scores", scores);
    }
};

}  // namespace cohortex
