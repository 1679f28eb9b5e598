#pragma once

#include "engine/core/ambiguity.h"
#include "engine/import/files/path_fields.h"

#include <optional>

namespace cohortex {

/// Asks about the fields that nothing explains, with a pattern for each answer; nothing if there are none. Where the
/// paths do not line up, it asks which of the `kinds` of file is meant, and throws Error if there is only one.
/// `wantsGroups` says that no column holds the groups yet, and `stack` is the shape of the array that has the scans, if
/// one has.
std::optional<Ambiguity> questionOfFields(const PathFields& fields, const Texts& paths, const std::string& stack,
                                          const std::vector<Ambiguity::Choice>& kinds, bool tableHasPeople,
                                          bool wantsGroups);

}  // namespace cohortex
