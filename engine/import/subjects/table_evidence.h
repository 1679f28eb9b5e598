#pragma once

#include "engine/import/subjects/pairing.h"
#include "engine/import/subjects/scan_list.h"

// What a paired table adds to a scan list.
namespace cohortex {

/// Each row's person, and the visit and the run that its ID names. A column of people is believed unless it gives
/// somebody two sexes, as numbers that each site counts anew would.
std::vector<Identity> identitiesOfRows(const Pairing& pairing);

/// A column explains a field by having its values. A folder may also stand for a code, such as a group's number.
FieldRole roleInTable(const PathField& field, Pairing& pairing, const Recipe& recipe);

/// Keeps the rows of each scan's own visit, run and measure.
void keepRowsOfLevels(Pairing& pairing, const std::vector<Identity>& identities);

/// Adds the table's columns to the list's, and lists the rows that have no scan. A scan without a row loses its ID.
void takeTable(ScanList& list, Pairing& pairing, const std::vector<int>& rows);

/// A warning for each part of the paths that goes with the groups, but for a few scans. The list is in the order of
/// its fields' values.
std::vector<Note> misfiledScans(const ScanList& list, const Recipe& recipe);

/// Reads the recipe's own list, and joins its tables to it by person and visit.
ScanList openScanList(Recipe& recipe);

}  // namespace cohortex
