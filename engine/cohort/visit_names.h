#pragma once

#include "engine/cohort/identity.h"
#include "engine/core/lists.h"

#include <optional>

// What the names of visits say by themselves.
namespace cohortex {

/// Equal for "ses-01", "Visit 1", "T1" and "1", for "M06" and "6 months", and for "BL" and "baseline".
std::string visitKey(const std::string& text);

/// Whether a part of a path is a table's cell in other words, as "PAT" is "patient", and "site2" is 2 under "site".
/// All three are as visitKey() gives them.
bool namesCell(const std::string& part, const std::string& cell, const std::string& column);

/// Below 0 for "baseline" or "pre", above it for "post" or "follow-up", and 0 for a name that says no such thing.
int stageOfVisit(const std::string& name);

struct NamedTime {
    double count = 0;
    const char* unit = "";
    double daysInUnit = 0;

    double days() const { return count * daysInUnit; }
};

/// As in "week4", "6mo" or "followup_M12".
std::optional<NamedTime> timeOfVisit(const std::string& name);

/// By the meaning of their names: "pre" before "post", "T2" before "T10", and "6m" before "1y". Else by the alphabet.
bool visitPrecedes(const VisitId& one, const VisitId& other);

/// False if the alphabet had a say in the order of these visits, as for "acute" and "chronic".
bool namesGiveOrder(const Texts& visits);

}  // namespace cohortex
