#pragma once

#include "engine/analysis/statistics/partial_correlation.h"
#include "engine/analysis/study/study_result.h"

namespace cohortex {

/// `groupScores` has a row for each of `subjects`, which index the roster.
Measurement measureSubjectAuc(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores);

/// The subject AUC, or r.
Measurement measureMain(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores);

/// The target's metrics, but for the pair AUC and the partial r.
PerMetric<Measurement> measureSubjects(const Roster& roster, const std::vector<int>& subjects,
                                       const Matrix& groupScores, const std::vector<int>& predicted);

/// Tests a model's finite scores of `subjects`. Two subjects of one unit are not a pair.
Outcome measureOutcome(const Roster& roster, const std::vector<int>& subjects, Scores scores, bool withView);

/// Adds the partial r, given a nuisance of these subjects.
void addPartialCorrelation(const Roster& roster, const std::vector<int>& subjects, const Nuisance& covariates,
                           Outcome& outcome);

Measurement pairAucOf(const Outcome& outcome);
Measurement partialROf(const Outcome& outcome);

}  // namespace cohortex
