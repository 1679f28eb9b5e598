#pragma once

#include "engine/import/files/discovery.h"
#include "engine/import/scans/raw_scan.h"

#include <optional>
#include <string>
#include <vector>

namespace cohortex {

/// The scans joined to a table: the user's, the one stored with them, or one made from their names and folders.
struct Pairing {
    ColumnTable table;
    std::vector<int> rows;         ///< Of each scan; -1 if it has none.
    std::vector<std::string> ids;  ///< Of each row.
    std::optional<int> labelColumn;
    Note rule;  ///< How they were joined.
    std::vector<Note> notes;
    std::vector<std::filesystem::path> furtherTables;  ///< Joined to the table.
};

/// Fills in the options that it infers: the table, its ID and label columns, and the way of matching.
/// Throws Ambiguity, or Error if the IDs match nothing or collide.
Pairing pairScans(const ScanSource& source, const Discovery& discovery, Recipe& recipe);

}  // namespace cohortex
