#include "engine/analysis/statistics/metric_table.h"

#include "engine/analysis/statistics/target.h"

#include <algorithm>

namespace cohortex {
namespace {

double half(const Target& /*target*/) {
    return 0.5;
}
double zero(const Target& /*target*/) {
    return 0;
}

double errorOfTheMean(const Target& target) {
    const auto scores = Eigen::ArrayXd::Map(target.scores.data(), std::ssize(target.scores));
    return (scores - scores.mean()).abs().mean();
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
    {"within_site_auc", "Within-site AUC",
     "The subject AUC between people of the same site, which a scanner cannot raise. 0.5 is chance.", half},
    {"r", "r", "The correlation between the predicted and the observed score. 0 is chance.", zero,
     MetricRange::Correlation},
    {"within_site_r", "Within-site r", "That correlation once each site's means are removed. 0 is chance.", zero,
     MetricRange::Correlation},
    {"mae", "Mean error", "How far a prediction misses on average, in the score's own units. Lower is better.",
     errorOfTheMean, MetricRange::Positive},
    {"partial_r", "Beyond covariates",
     "The correlation between the model's output and the truth once all covariates are accounted for. 0 means that it "
     "adds nothing to them.",
     zero, MetricRange::Correlation},
}}};

}  // namespace

const MetricRow& metricRow(Metric metric) {
    return kMetricTable[metric];
}

}  // namespace cohortex
