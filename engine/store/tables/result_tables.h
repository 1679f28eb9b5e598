#pragma once

#include "engine/analysis/study/study_result.h"

namespace cohortex {

/// The CSV files of a finished study, by name.
std::map<std::string, std::string> resultTables(const StudyResult& result);

/// The names of those files, which are known before the study runs.
Texts resultTableNames(const StudyResult& result);

}  // namespace cohortex
