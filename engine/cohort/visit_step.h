#pragma once

#include "engine/cohort/choices.h"

namespace cohortex {

/// Whether this reason for leaving somebody out is that they have no scan of a visit.
bool isLackOfVisits(const std::string& reason);

/// Whether it names one visit or a change, and so makes one row of each person's visits.
bool reducesVisits(const VisitChoice& choice);

/// What the choice of visits makes of a cohort, before its people are labelled and filtered.
struct PersonRows {
    struct Attendance {
        std::vector<int> visits;   ///< To which they came, even if a filter has set the scans aside.
        std::optional<Note> lack;  ///< Why they cannot be analysed. Their row is then only for counting them.
    };

    Cohort cohort;
    Selection selection;                 ///< What is left to apply.
    std::vector<Attendance> attendance;  ///< For each row; empty if the visits stay as they were.
};

/// Conditions on motion or on the visit itself concern single scans, and are applied first if `filtered`. Any other
/// concerns a person, whose cells are those of the first visit that is used. It needs no scans.
/// Throws UsageError for a visit that the cohort lacks.
PersonRows takeVisits(const Cohort& cohort, const Choices& choices, bool filtered);

/// Replaces the choice of visits, and drops whatever named the columns that the former one made.
void chooseVisits(Choices& choices, const Cohort& imported, const VisitChoice& visits);

/// For the cohort of a stored result, which was computed on all visits if it names none. It may be null.
Choices pooledIfUnchosen(const CohortPtr& cohort);

/// For scans with no labels: leaves those of the recipe's visit. Throws UsageError if it names a change.
void keepChosenVisit(Cohort& scans);

/// A warning, if the target was measured no later than a scan that is to predict it.
std::optional<Note> hindsightNote(const Cohort& cohort);

}  // namespace cohortex
