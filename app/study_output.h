#pragma once

#include "app/command.h"
#include "engine/store/result_folder.h"

namespace cohortex {

/// Opens the cohort, runs the plan into --out, and prints the results.
void runAndPrintStudy(const Arguments& arguments, const Job& job);

/// Has `write` put a study's folder in place, with how a sweep's communities replicate, and prints the results.
void writeAndPrintStudy(const CohortPtr& cohort, const Job& job,
                        const std::function<StudyResultPtr(const MoreFiles&)>& write);

}  // namespace cohortex
