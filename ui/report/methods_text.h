#pragma once

#include "engine/analysis/study/study_result.h"
#include "engine/model/description/method_text.h"

// Puts the settings that a study really ran with into the words of a paper's methods section.
namespace cohortex {

/// One for each method, with the values that were swept or searched.
std::vector<MethodUse> methodUses(const StudyResult& study);

/// A paragraph on the first method, and one on all the others.
std::vector<std::string> describeMethods(const StudyResult& study, Bibliography& sources);

std::string describeSplits(const StudyResult& study);

/// The splits, the search, the measures and their uncertainty.
std::string describeValidation(const StudyResult& study);

}  // namespace cohortex
