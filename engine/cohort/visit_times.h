#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

struct VisitTimes {
    std::string unit;           ///< Such as "year", or "visit" if only their order is known.
    std::vector<double> ofRow;  ///< Differences count only within a person.
};

/// Throws Ambiguity if only the alphabet has put the visits in order.
void requireKnownOrder(const Source& source, const Texts& visits);

/// From a column of dates, else from the ages, else from names such as "week4", else from the visits' order.
/// Throws Ambiguity if that order is only the alphabet's.
VisitTimes visitTimes(const Cohort& cohort, const Texts& visits);

}  // namespace cohortex
