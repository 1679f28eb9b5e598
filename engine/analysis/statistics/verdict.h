#pragma once

#include "engine/analysis/study_result.h"

// Puts a finished study's summaries into words.
namespace cohortex {

/// The methods that every other is judged against.
constexpr const char* kLinearMethod = "linear";
constexpr const char* kCovariatesMethod = "covariates";

/// The entry that an evaluation's verdict is about: the first method asked for that is not one of those two.
int judgedEntry(const StudyResult& study);

std::string evaluationVerdict(const StudyResult& study);
std::string sweepVerdict(const StudyResult& study);

/// `leadOverSite` is the judged entry's subject AUC less that from the site alone.
std::vector<std::string> studyNotes(const StudyResult& study, const Estimate& leadOverSite);

}  // namespace cohortex
