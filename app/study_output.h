#pragma once

#include "app/command.h"
#include "engine/analysis/study_result.h"

namespace cohortex {

/// Opens the cohort, runs the plan into --out, and prints the results.
void runAndPrintStudy(const Arguments& arguments, const Job& job);

/// The verdict and the tables of a finished study, on standard output.
void printStudy(const StudyResult& result);

}  // namespace cohortex
