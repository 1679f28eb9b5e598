#pragma once

#include "engine/cohort/cohort.h"

// How the cells of a subject table are shown to people. Models and fingerprints keep the table's own spelling.
namespace cohortex {

/// A whole number without the ".0" that pandas gives a column with gaps. Any other text is unchanged.
std::string plainValue(const std::string& cell);

/// "M" or "F" for a spelling of these, and else the cell.
std::string sexLetter(const std::string& cell);

/// "M" or "F" where the table's coding is known, and else the cell, marked as a code if it is a number.
std::string shortSexTitle(const Cohort& cohort, const std::string& cell);

/// Such as "females", or "people with sex code 2" where the coding is not known.
std::string sexTitle(const Cohort& cohort, const std::string& cell);

}  // namespace cohortex
