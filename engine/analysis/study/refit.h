#pragma once

#include "engine/analysis/study/splits.h"
#include "engine/model/model.h"

namespace cohortex {

/// Studies keep scores and drop their models. Whatever looks inside a model fits it again, with the same result.
struct Refit {
    Split split;
    ModelPtr model;
    Settings tuned;  ///< What the search chose.
};

/// Fits the plan's first method on a split's training subjects, as the study does for the split of that index.
/// `tuned` is what the plan's search chose there, if that is known already.
Refit refit(const Cohort& cohort, const Roster& roster, const StudyPlan& plan, const Split& split, int index,
            const std::optional<Settings>& tuned, const Job& job);

/// How far this main metric, on held-out people of so few, lies above chance.
double deviationsAboveChance(double metric, const Cohort& cohort);

/// Whether models that reach this main metric on held-out people of so few may have learned nothing.
bool isNearChance(double metric, const Cohort& cohort);

}  // namespace cohortex
