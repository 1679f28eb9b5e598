#pragma once

#include "engine/cohort/identity.h"

#include <string>
#include <vector>

// The words in names that say what they stand for.
namespace cohortex {

/// An expression for a word that says what it counts, such as "ses-pre", "Visit 1" or "run_2".
std::string labelledWordPattern();

/// An expression for "2020-01-31" or "20200131".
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

/// Equal for "ses-01", "Visit 1", "T1" and "1".
std::string visitKey(const std::string& text);

/// Whether a part of a path is a table's cell in other words, as "PAT" is "patient", and "site2" is 2 under "site".
/// All three are as visitKey() gives them.
bool namesCell(const std::string& part, const std::string& cell, const std::string& column);

/// Below 0 for "baseline" or "pre", above it for "post" or "follow-up", and 0 for a name that says no such thing.
int stageOfVisit(const std::string& name);

/// By the meaning of their names: "pre" before "post", "T2" before "T10", and "6m" before "1y".
bool visitPrecedes(const VisitId& one, const VisitId& other);

/// As "T1" and "T2" do, "pre" and "post", or days. Larger numbers are more often the sizes of atlases.
bool countsOccasions(const std::vector<std::string>& values);

/// True if the names are evidently those of groups of different people, as "controls" and "patients" are.
bool areGroupNames(const std::vector<std::string>& names);

/// True for a name such as "excluded", "failed_QC" or "backup".
bool namesScansSetAside(const std::string& name);

/// True for names such as "site1" and "Site_B".
bool areSiteNames(const std::vector<std::string>& names);

}  // namespace cohortex
