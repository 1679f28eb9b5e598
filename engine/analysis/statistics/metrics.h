#pragma once

#include "engine/analysis/study_result.h"

namespace cohortex {

/// A metric on one split's test subjects.
struct Measurement {
    double value = kUnknown;
    std::vector<double> shifts;  ///< How the value changes if each subject is left out.
    std::vector<double> roc;     ///< Of an AUC; see kRocSteps.
    int people = 0;              ///< In the smallest group that it rests on.
    double pairVariance = 0;     ///< What single pairs add, which leaving out people cannot show.
};

/// `groupScores` has a row for each of `subjects`, which index the roster.
Measurement measureSubjectAuc(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores);

/// Every metric but the pair AUC.
PerMetric<Measurement> measureSubjects(const Roster& roster, const std::vector<int>& subjects,
                                       const Matrix& groupScores, const std::vector<int>& predicted);

/// Tests a model's finite scores of `subjects`. Two subjects of one unit are not a pair.
Outcome measureOutcome(const Roster& roster, const std::vector<int>& subjects, Scores scores, bool withView);

Measurement pairAucOf(const Outcome& outcome);

}  // namespace cohortex
