#include "engine/analysis/statistics/target.h"
#include "engine/cohort/scores.h"

namespace cohortex {

Target Target::of(const Cohort& cohort) {
    return {cohort.labelColumn, cohort.groups, cohort.positiveGroup, convertAll(cohort.subjects, &Subject::group),
            targetScores(cohort)};
}

std::vector<int> Target::groupSizes() const {
    std::vector<int> sizes(groupNames.size());
    for (const int group : groups) {
        ++sizes[group];
    }
    return sizes;
}

Target Target::takenFrom(const std::vector<int>& donors) const {
    const auto donated = [&](const auto& values) {
        return convertAll(donors, [&](int donor) { return values[donor]; });
    };
    return {column, groupNames, positiveGroup, donated(groups), isContinuous() ? donated(scores) : scores};
}

std::string Target::valueText(int subject) const {
    return isContinuous() ? fmt::format("{}", scores[subject]) : groupNames[groups[subject]];
}

std::string Target::meaning(Metric metric) const {
    return fmt::format(fmt::runtime(metricRow(metric).meaning), positiveName());
}

}  // namespace cohortex
