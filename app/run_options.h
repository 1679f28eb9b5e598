#pragma once

#include "app/command.h"
#include "engine/analysis/study/study_plan.h"

namespace cohortex {

/// RUN: the methods, splits, seed, threads and --set.
OptionGroup runOptions();

/// --threads alone.
OptionGroup threadOptions();

/// --tune and --search.
OptionGroup searchOptions();
/// Those, --permutations and --no-rivals.
OptionGroup validationOptions();

/// --vary.
OptionGroup sweepOptions();

/// --out, which names what `help` says, and --overwrite.
OptionGroup outputOptions(const std::string& valueName, const std::string& help);

/// Reads whichever of the groups above the command has. Throws UsageError.
StudyPlan readPlan(const Arguments& arguments);

std::optional<long long> readSeed(const Arguments& arguments);

/// Applies --threads, if the command has it.
void limitThreads(const Arguments& arguments);

}  // namespace cohortex
