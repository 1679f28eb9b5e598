#pragma once

#include "engine/core/lists.h"

namespace cohortex {

/// Somebody who passes the filters, whether or not they came to every visit.
struct Attendee {
    std::string arm;          ///< Empty unless the target is a column of groups.
    std::vector<int> visits;  ///< At which they were scanned.
    std::string person;
    std::string lack;  ///< Why their scans do not suffice; empty if they do.

    void fields(auto& field) {
        field("arm", arm);
        field("visits", visits);
        field("person", person);
        field("lack", lack);
    }
};

/// What a cohort remembers of its visits, once one of them or their change has been chosen.
struct VisitSummary {
    Texts visits;              ///< All of the study's, in their order.
    std::vector<int> used;     ///< The one that is analysed, the two of a change, or all of a slope.
    bool correlations = true;  ///< Of the visits' own scans.
    std::string timeUnit;      ///< Of a slope, such as "year".
    std::vector<Attendee> people;

    void fields(auto& field) {
        field("visits", visits);
        field("used", used);
        field("correlations", correlations);
        field("timeUnit", timeUnit);
        field("people", people);
    }
};

}  // namespace cohortex
