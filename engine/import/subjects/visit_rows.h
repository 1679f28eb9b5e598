#pragma once

#include "engine/import/subjects/pairing.h"

// Which of a person's rows is a scan's, where the table has one for each visit or the like.
namespace cohortex {

/// The columns that have few values, and another in each of a person's rows. `people` names the owner of each row.
std::vector<int> columnsOfOccasions(const ColumnTable& table, const Texts& people);

/// For each row, the place of its visit in their order; 0 for all if no column tells the visits.
std::vector<int> placesOfVisits(const Pairing& pairing);

/// Keeps those of each scan's rows whose cell is the scan's value. Returns the column that has these values, if one
/// has.
std::optional<int> keepRowsOfValues(Pairing& pairing, const Texts& values);

/// Where all scans are of one visit, as in "*_post.csv", its name is in no field of their paths.
void keepRowsOfSharedWords(Pairing& pairing, const Texts& paths);

/// Gives the table's rows the scans' names for their visits, as the option --visit-rows says.
void nameVisitsOfRows(Pairing& pairing, const std::string& option);

/// Throws Ambiguity if people's rows differ, and nothing has told which of them is of which visit.
void requireRowsOfVisits(const Pairing& pairing, const std::vector<Identity>& scans, const Recipe& recipe);

}  // namespace cohortex
