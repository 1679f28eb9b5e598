#pragma once

#include "engine/analysis/study/roster.h"
#include "engine/analysis/study/study_plan.h"
#include "engine/core/folds.h"
#include "engine/core/random.h"

namespace cohortex {

/// The plan's splits, stratified by target and site. More repeats leave the earlier splits as they are.
/// Throws Error, with the counts, if the cohort is too small.
std::vector<Split> makeSplits(const Roster& roster, const StudyPlan& plan);

/// Stratified folds of `subjects` alone: fewer than `folds` if a group has fewer people, and none if it has one.
std::vector<Split> makeFolds(const Roster& roster, const std::vector<int>& subjects, int folds, Random random);

/// The roster with its target exchanged at random between units of one site and one size.
Roster shuffleWithinSite(Roster roster, Random random);

}  // namespace cohortex
