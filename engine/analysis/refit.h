#pragma once

#include "engine/analysis/splits.h"
#include "engine/model/model.h"

namespace cohortex {

/// Studies keep scores and drop their models. Whatever looks inside a model fits it again, with the same result.
struct Refit {
    Split split;
    ModelPtr model;
};

/// Fits the plan's first method on each split's training subjects; the split at index i is the plan's i-th.
std::vector<Refit> refit(const Cohort& cohort, const StudyPlan& plan, const std::vector<Split>& splits, const Job& job);

/// Of the positive group against the others; `scores` is subjects x groups. NaN if either side has nobody.
double positiveGroupAuc(const Cohort& cohort, const std::vector<int>& subjects, const Matrix& scores);

/// Whether models that reach this held-out AUC on a cohort of this size may have learned nothing.
bool isNearChance(double auc, const Cohort& cohort);

}  // namespace cohortex
