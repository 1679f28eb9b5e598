#pragma once

#include "engine/cohort/choices.h"
#include "engine/core/table.h"

namespace cohortex {

/// The analysed cohort if it is one of changes. Otherwise the same choices with each person's change from the first
/// visit to the last, or their slope over three or more. Throws Error if the cohort has one visit.
CohortPtr changeCohort(const CohortPtr& imported, const Subset& subset);

/// How many of each arm were scanned at each visit, and how many are analysed. Empty until visits are chosen, but for a
/// cross-over.
Table participantFlow(const Cohort& cohort);

/// Who is left out for a missed visit, by arm; empty if nobody is.
std::string missedVisitsSentence(const Cohort& cohort);

}  // namespace cohortex
