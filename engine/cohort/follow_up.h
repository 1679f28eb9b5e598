#pragma once

#include "engine/cohort/variables.h"

// Whatever runs its course in everybody makes a change depend on when the person was scanned.
namespace cohortex {

inline const VariableKey kMissedVisits{Role::Column, "missed visits"};
inline const VariableKey kTimeBetweenScans{Role::Column, "time between scans"};

/// For a cohort of changes or slopes: which visits each person missed, and the time from their first scan to their
/// last. Each is left out unless people differ in it.
std::vector<Variable> followUpVariables(const Cohort& cohort);

bool isFollowUp(const VariableKey& key);

/// Whether the other is this time under another name.
bool measuresTheSame(const Variable& time, const Variable& other);

/// Whether most people lack it in one of the effect's classes, or among all who have a quantity.
bool isScarceSomewhere(const Variable& followUp, const Variable& effect);

/// Whether the classes account for most of it, so that to adjust for it would remove their difference too.
bool mostlyFollows(const Variable& followUp, const Variable& classes);

}  // namespace cohortex
