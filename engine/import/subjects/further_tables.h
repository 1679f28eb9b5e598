#pragma once

#include "engine/import/subjects/pairing.h"

// The subject table, with all that is joined to it.
namespace cohortex {

/// Reads the recipe's table, and joins its further tables to it. The scans' `paths` tell which of those that
/// nobody has named belong to it.
Pairing openTables(const Texts& paths, const Recipe& recipe);

/// Adds the columns of another table to the rows whose `ids` it has.
void joinFurtherTable(Pairing& pairing, const Texts& ids, const std::filesystem::path& file, const Recipe& recipe);

}  // namespace cohortex
