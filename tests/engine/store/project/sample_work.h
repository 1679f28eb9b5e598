#pragma once

#include "engine/store/project/work.h"

#include <filesystem>

namespace cohortex::test {

/// A small simulated cohort with two people left out, and a finished run and a saved model of the linear method.
Work sampleWork(std::uint64_t seed = 1);

void writeProject(const std::filesystem::path& path, const Work& work);

/// An outcome whose matrix is filled with its number, so that a reader can tell that it is whole.
OutcomePtr numberedOutcome(int number);

/// Everything that the work holds, as bytes to compare.
std::string workBytes(const Work& work);

}  // namespace cohortex::test
