#include "engine/model/classification.h"

#include "engine/core/descriptives.h"
#include "engine/core/roc.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace cohortex {
namespace {

constexpr int kNearestVoters = 3;

RowVector groupSupport(const Eigen::Ref<const RowVector>& similarity, std::span<const int> knownGroups, int groupCount,
                       Rule rule) {
    std::vector<int> voters;
    voters.reserve(similarity.size());
    for (int known = 0; known < similarity.size(); ++known) {
        if (!std::isnan(similarity[known])) {
            voters.push_back(known);
        }
    }
    if (rule == Rule::Nearest && voters.size() > kNearestVoters) {
        std::ranges::partial_sort(voters, voters.begin() + kNearestVoters, {},
                                  [&](int known) { return std::pair(-similarity[known], known); });
        voters.resize(kNearestVoters);
    }
    RowVector support = RowVector::Zero(groupCount);
    RowVector counts = support;
    for (const int known : voters) {
        support[knownGroups[known]] += rule == Rule::Vote ? std::max(similarity[known], 0.0F) : similarity[known];
        ++counts[knownGroups[known]];
    }
    if (rule == Rule::GroupMean) {
        // A group with no known subject gets the least support of any.
        const RowVector means = support.cwiseQuotient(counts.cwiseMax(1));
        const float least = (counts.array() > 0).select(means, means.maxCoeff()).minCoeff();
        return (counts.array() > 0).select(means, least);
    }
    return (rule == Rule::Vote ? support : counts) / std::max(counts.sum(), 1.0F);
}

}  // namespace

Matrix groupEvidence(const Matrix& similarity, std::span<const int> knownGroups, int groupCount, Rule rule) {
    Matrix evidence(similarity.rows(), groupCount);
    for (int subject = 0; subject < similarity.rows(); ++subject) {
        const RowVector support = groupSupport(similarity.row(subject), knownGroups, groupCount, rule);
        evidence.row(subject) =
            support.array() - (support.sum() - support.array()) / static_cast<float>(groupCount - 1);
    }
    return evidence;
}

float evidenceSpread(const Matrix& evidence) {
    return std::max(std::sqrt(evidence.array().square().mean()), 1e-20F);
}

double evidenceAuc(const Matrix& evidence, std::span<const int> groups) {
    double sum = 0;
    int count = 0;
    for (int group = 0; group < evidence.cols(); ++group) {
        std::vector<float> inside;
        std::vector<float> outside;
        for (int subject = 0; subject < evidence.rows(); ++subject) {
            (groups[subject] == group ? inside : outside).push_back(evidence(subject, group));
        }
        if (const double auc = areaUnderRoc(inside, outside); !std::isnan(auc)) {
            sum += auc;
            ++count;
        }
    }
    return count > 0 ? sum / count : std::nan("");
}

double validationMetric(const Matrix& evidence, const TrainingSet& training, const std::vector<int>& subjects) {
    if (training.hasContinuousTarget()) {
        return correlation(listOf(evidence.col(0)), itemsAt(listOf(training.scores), subjects));
    }
    return evidenceAuc(evidence, itemsAt(training.groups, subjects));
}

GroupMeans groupMeansOf(const Matrix& rows, std::span<const int> groups, int groupCount) {
    Matrix sums = Matrix::Zero(groupCount, rows.cols());
    std::vector<float> counts(groupCount);
    for (int row = 0; row < rows.rows(); ++row) {
        sums.row(groups[row]) += rows.row(row);
        ++counts[groups[row]];
    }
    GroupMeans means;
    for (int group = 0; group < groupCount; ++group) {
        if (counts[group] > 0) {
            sums.row(group) /= counts[group];
            means.groups.push_back(group);
        }
    }
    means.values = sums(means.groups, Eigen::all);
    return means;
}

}  // namespace cohortex
