#include "engine/analysis/metric_table.h"

#include "engine/analysis/target.h"

#include <algorithm>

namespace cohortex {
namespace {

double half(const Target& /*target*/) {
    return 0.5;
}
double oneGroupsShare(const Target& target) {
    return 1.0 / target.groupCount();
}
double otherGroupsShare(const Target& target) {
    return 1 - oneGroupsShare(target);
}
double largestGroupsShare(const Target& target) {
    return std::ranges::max(target.groupSizes()) / static_cast<double>(target.groups.size());
}

// With more than two groups the subject AUC is the mean of each group against the rest.
constexpr PerMetric<MetricRow> kMetricTable{{{
    {"pair_auc", "Pair AUC",
     "How often two people of one group are rated more alike than two of different groups. 0.5 is chance, and this is "
     "always well below the subject AUC.",
     half},
    {"subject_auc", "Subject AUC",
     "How often a member of a group scores higher for it than a non-member. 0.5 is chance.", half},
    {"accuracy", "Accuracy", "The share of people whose group is named rightly.", largestGroupsShare},
    {"balanced_accuracy", "Balanced accuracy", "Accuracy with every group counting equally, whatever its size.",
     oneGroupsShare},
    {"sensitivity", "Sensitivity", "The share of '{}' that is recognised.", oneGroupsShare},
    {"specificity", "Specificity", "The share of the others that is not taken for '{}'.", otherGroupsShare},
}}};

}  // namespace

const MetricRow& metricRow(Metric metric) {
    return kMetricTable[metric];
}

}  // namespace cohortex
