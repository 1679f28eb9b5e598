#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

struct VisitTimes {
    std::string unit;           ///< Such as "year", or "visit" if only their order is known.
    std::vector<double> ofRow;  ///< Differences count only within a person.
    std::string source;         ///< Such as "the column 'scan_date'".
};

/// Throws Ambiguity if only the alphabet has put the visits in order.
void requireKnownOrder(const Source& source, const Texts& visits);

/// The columns of dates, but for those of birth, consent or data entry. Any that is named after the scan comes first.
std::vector<int> columnsOfScanDates(const Cohort& cohort);

/// Each row's time, from a column of dates, else from one such as "months", else from the ages. If many people have
/// none, theirs are NaN.
std::vector<double> knownTimes(const Cohort& cohort);

/// Those that are recorded, else from names such as "week4", else from the visits' order. Throws Ambiguity if that
/// order is only the alphabet's.
VisitTimes visitTimes(const Cohort& cohort, const Texts& visits);

}  // namespace cohortex
