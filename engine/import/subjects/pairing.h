#pragma once

#include "engine/import/files/path_fields.h"
#include "engine/import/scans/raw_scan.h"

namespace cohortex {

/// The scans joined to a table: the user's, or the one that is stored with them.
struct Pairing {
    ColumnTable table;
    Texts ids;                           ///< Of each row.
    std::vector<std::vector<int>> rows;  ///< For each scan, those that may be its own.
    std::vector<IdPlace> places;         ///< Of each scan's ID in its path; empty if they are not paired by ID.
    Note rule;                           ///< How they were joined.
    std::vector<Note> notes;
    std::vector<InputFile> inputs;
};

/// Looks for the IDs in the scans' names, and fills in their column. Throws Ambiguity if two columns match in different
/// ways, and Error if the IDs match nothing or collide.
void pairByIds(Pairing& pairing, const Texts& names, Recipe& recipe);

/// For scans that are only counted, or on request. `people` names the owner of each. A place in a stack is no ID, so
/// it throws Ambiguity unless the order of the rows is meant.
void pairByOrder(Pairing& pairing, const Texts& people, const PathFields& fields, bool tableWasGiven, Recipe& recipe);

/// One row for each scan, or -1: of those that --where allows, that of the earliest visit. Throws Error if a scan's
/// rows disagree on the label.
std::vector<int> settledRows(Pairing& pairing, const Recipe& recipe);

}  // namespace cohortex
