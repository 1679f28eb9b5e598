#pragma once

#include "engine/analysis/study_result.h"
#include "ui/report/bibliography.h"

// Puts the settings that a study really ran with into the words of a paper's methods section.
namespace cohortex {

/// The first entry of each method. In a sweep, its settings hold for the parameters that are not varied.
std::vector<const MethodResult*> distinctMethods(const StudyResult& study);

/// The values that a method's parameter took: several if it was swept or searched.
std::vector<std::string> parameterValues(const StudyResult& study, const MethodResult& method, const std::string& name);

/// A paragraph on the first method, and one on all the others.
std::vector<std::string> describeMethods(const StudyResult& study, Bibliography& sources);

std::string describeSplits(const StudyResult& study);

/// The splits, the search, the measures and their uncertainty.
std::string describeValidation(const StudyResult& study);

}  // namespace cohortex
