#include "engine/analysis/target.h"

namespace cohortex {

Target Target::of(const Cohort& cohort) {
    return {cohort.labelColumn, cohort.groups, cohort.positiveGroup, convertAll(cohort.subjects, &Subject::group)};
}

std::vector<int> Target::groupSizes() const {
    std::vector<int> sizes(groupNames.size());
    for (const int group : groups) {
        ++sizes[group];
    }
    return sizes;
}

Target Target::takenFrom(const std::vector<int>& donors) const {
    return {column, groupNames, positiveGroup, convertAll(donors, [this](int donor) { return groups[donor]; })};
}

std::vector<Metric> Target::metrics() const {
    using enum Metric;
    return {PairAuc, SubjectAuc, Accuracy, BalancedAccuracy, Sensitivity, Specificity};
}

std::string Target::meaning(Metric metric) const {
    return fmt::format(fmt::runtime(metricRow(metric).meaning), positiveName());
}

}  // namespace cohortex
