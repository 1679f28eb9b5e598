#pragma once

#include "engine/import/subjects/scan_list.h"

// IDs that differ, and may yet be one person's.
namespace cohortex {

/// For each name, the part that it shares with its look-alikes: "P01" of "P01_2", or "997" of "resected_997". Empty if
/// no names look alike.
Texts stemsOfLookalikes(const Texts& people);

/// Gives the scans to the people that `column` names, or that their stems do if it is kIdStem. Their visits are then
/// those of the table, or the rest of their IDs.
void takePeopleFrom(const std::string& column, ScanList& list);

}  // namespace cohortex
