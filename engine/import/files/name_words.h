#pragma once

#include <string>
#include <vector>

// What the words in the names of files, folders and people usually stand for.
namespace cohortex {

/// True if a word of the text names a hemisphere, an atlas, a task or a modality.
bool namesMeasure(const std::string& text);

/// True for a numbered session or run, such as "ses-2" and "Visit 1".
bool countsVisit(const std::string& name);

/// True for those, and for a visit that has a name, such as "baseline".
bool namesVisit(const std::string& name);

/// An ID without the words that name a session or a run: "sub-01" for "sub-01_ses-2".
std::string withoutVisit(const std::string& id);

/// The end of a file's name, with `mark` in place of each numbered session or run.
std::string withCountsReplaced(const std::string& tail, const char* mark);

/// True if the names are evidently those of groups of different people, as "controls" and "patients" are.
bool areGroupNames(const std::vector<std::string>& names);

/// True for names such as "site1" and "Site_B".
bool areSiteNames(const std::vector<std::string>& names);

}  // namespace cohortex
