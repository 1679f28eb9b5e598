#pragma once

#include "engine/cohort/identity.h"
#include "engine/cohort/recipe.h"
#include "engine/import/files/path_fields.h"
#include "engine/io/text/column_table.h"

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

/// The `keys`, each with all that the fields with a role say of its scan.
Texts explainedKeys(const PathFields& fields, Texts keys, const Texts& paths);

/// Without fields of the person, everybody is unnamed. Words such as "ses-2" count where no field has their role.
std::vector<Identity> identitiesOf(const PathFields& fields, const Texts& paths);

/// A row for each of `count` scans, and a column for each field that can be one.
ColumnTable tableOfFields(const PathFields& fields, std::size_t count);

}  // namespace cohortex
