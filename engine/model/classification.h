#pragma once

#include "engine/core/matrix.h"
#include "engine/model/sample.h"
#include "engine/model/typed_settings.h"

#include <span>
#include <string>

// From similarities to known subjects to a person's group.
namespace cohortex {

/// Subjects x groups, from subjects x known subjects: the support for each group less the mean support for the others.
/// A similarity of NaN is left out.
Matrix groupEvidence(const Matrix& similarity, std::span<const int> knownGroups, int groupCount, Rule rule);

/// The root mean square, or a trace above 0.
float evidenceSpread(const Matrix& evidence);

/// The AUC of each group's evidence against the other groups, averaged.
double evidenceAuc(const Matrix& evidence, std::span<const int> groups);

/// How well held-out `evidence` for these training subjects tells their target: by that AUC, or by r.
double validationMetric(const Matrix& evidence, const TrainingSet& training, const std::vector<int>& subjects);

struct GroupMeans {
    Matrix values;  ///< A row for each of `groups`: those that have a member.
    std::vector<int> groups;
};

GroupMeans groupMeansOf(const Matrix& rows, std::span<const int> groups, int groupCount);

}  // namespace cohortex
