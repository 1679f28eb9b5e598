#pragma once

#include "engine/cohort/recipe.h"
#include "engine/store/project/work.h"

#include <filesystem>

namespace cohortex {

/// Applies a recipe: imports the cohort or, if the path is a project, takes the subjects and groups that are analysed
/// there. Throws UsageError if a project comes with an option that concerns the reading of files.
Cohort loadCohort(const Recipe& recipe, const Job& job);

/// The work of a project, or of a result folder: its one run, with the cohort if the files are still as they were.
/// A project's analyses go into `analyses`, if that is given.
Work loadWork(const std::filesystem::path& path, const Job& job, ResultStore* analyses = nullptr);

QDateTime resultFolderTime(const std::filesystem::path& folder);

}  // namespace cohortex
