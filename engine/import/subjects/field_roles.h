#pragma once

#include "engine/cohort/identity.h"
#include "engine/cohort/recipe.h"
#include "engine/core/ambiguity.h"
#include "engine/import/files/path_fields.h"
#include "engine/io/text/column_table.h"

#include <optional>

// The rule for drafting a scan list: whatever varies between the scans' paths must be explained.
namespace cohortex {

/// What the subject table says of the scans whose IDs it has.
struct TableEvidence {
    Texts people;
    /// The role that a column gives a field, by having its values; Unexplained if none has.
    std::function<FieldRole(const PathField&)> roleOf;
};

/// Gives each field the role that a convention, an option or the table shows it to have, and names those that can be
/// columns. Without a table, the field that tells most scans apart is the person. `byPlaces` says that the scans
/// are only counted in their stacks.
void explainFields(PathFields& fields, const Texts& paths, const Recipe& recipe, const TableEvidence* table,
                   bool byPlaces);

/// Asks about the fields that are left, with a pattern for each answer; nothing if none is left. `wantsGroups` says
/// that no column holds the groups yet. Throws Error if no pattern can describe the paths.
std::optional<Ambiguity> questionOfFields(const PathFields& fields, const Texts& paths, bool tableHasPeople,
                                          bool wantsGroups);

/// Without fields of the person, everybody is unnamed. Words such as "ses-2" count where no field has their role.
std::vector<Identity> identitiesOf(const PathFields& fields, const Texts& paths);

/// A row for each of `count` scans, and a column for each field that can be one.
ColumnTable tableOfFields(const PathFields& fields, std::size_t count);

}  // namespace cohortex
