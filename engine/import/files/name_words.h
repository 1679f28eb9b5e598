#pragma once

#include "engine/cohort/visit_names.h"

#include <string>
#include <vector>

// The words in names that say what they stand for.
namespace cohortex {

/// An expression for a word that says what it counts, such as "ses-pre", "Visit 1" or "run_2".
std::string labelledWordPattern();

/// In small letters: "fc", "controls" and "2" for "FC_controls.2" or "fcControls_2".
std::vector<std::string> wordsOf(const std::string& name);

/// An expression for "2020-01-31", "20200131", "31.01.2020" or "31Jan20".
std::string datePattern();
bool isDate(const std::string& text);

/// A date, or OASIS's count of days since a person joined, as in "d0129".
bool isDay(const std::string& text);

/// The name without such words: "sub-01" for "sub-01_ses-2".
std::string withoutLabelledWords(const std::string& name);

/// The visit and the run that such words give.
Identity levelsInPath(const std::string& path);

/// The person, visit and run in an ID of a scan, such as "sub-01_ses-2" or "P01_post".
Identity identityInId(const std::string& id);
std::string withoutVisit(const std::string& id);

/// As "T1" and "T2" do, "pre" and "post", or days. Larger numbers are more often the sizes of atlases.
bool countsOccasions(const std::vector<std::string>& values);

/// True if the names are evidently those of groups of different people, as "controls" and "patients" are.
bool areGroupNames(const std::vector<std::string>& names);

/// True for a name such as "excluded", "failed_QC" or "backup".
bool namesScansSetAside(const std::string& name);

/// True for names such as "site1" and "Site_B".
bool areSiteNames(const std::vector<std::string>& names);

}  // namespace cohortex
