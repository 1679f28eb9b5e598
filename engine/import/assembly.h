#pragma once

#include "engine/core/job.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/scans/read_scans.h"
#include "engine/import/subjects/enrolment.h"

namespace cohortex {

// The steps that every import takes, whether it reads a cohort or scans for a model.

/// Finds the recipe's files; with a scan list, only those that lie beside its scans.
Discovery discoverCohort(const Recipe& recipe, const Job& job);

/// The recipe's own list, or a draft of the files that were found.
ScanList listScans(const Discovery& discovery, Recipe& recipe, const Job& job);

/// Selects among the listed scans. A wrong choice of groups is told here, before any scan is read.
Enrolment enrolScans(ScanList list, Recipe& recipe);

/// Reads the enrolled subjects' scans and gives them one scale and one atlas. Fills in the orientation and the scale
/// that it infers.
void readEnrolledScans(Enrolment& enrolment, const RegionSources& regions, Recipe& recipe, const Job& job);

/// Lists the scans' files among the cohort's inputs, and moves the subjects whose scans hold nothing to the exclusions.
/// Throws Error if nobody is left.
void takeStock(Cohort& cohort, std::vector<LoadedScan>& scans);

/// Gives each subject its scan, and the cohort its atlas and the notes on how they were read.
void attachScans(Cohort& cohort, std::vector<LoadedScan> scans, AtlasChoice regions, const Cleaning& cleaning);

void changePaths(Source& source, const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

/// So that the recipe holds in any working folder.
void makePathsAbsolute(Source& source);

}  // namespace cohortex
