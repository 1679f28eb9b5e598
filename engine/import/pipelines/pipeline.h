#pragma once

#include "engine/import/files/file_sets.h"
#include "engine/import/scans/raw_scan.h"

#include <optional>

namespace cohortex {

/// What is known of one tool's output. Any member may be missing.
struct Pipeline {
    /// An expression for the names of what it writes beside the scans.
    const char* ancillary = nullptr;
    /// The set, without files, that a name of its own belongs to. `chosen` is as for sortIntoSets().
    std::optional<FileSet> (*setOf)(const std::filesystem::path& file, bool chosen) = nullptr;
    /// Adds what the name of the scan's file, and the files beside it, tell about it.
    void (*describe)(RawScan& scan) = nullptr;
};

Pipeline bidsPipeline();
Pipeline braphPipeline();
Pipeline connPipeline();
Pipeline dpabiPipeline();
Pipeline tractographyPipeline();
Pipeline uscPipeline();

std::optional<FileSet> pipelineSet(const std::filesystem::path& file, bool chosen);

/// True for what a pipeline writes beside the scans, such as confounds, masks and coverage.
bool isAncillaryFile(const std::filesystem::path& file);

void describeByPipeline(RawScan& scan);

/// Blanks the time points that fMRIPrep marks as not steady, or XCP-D as interpolated. Time runs down the rows.
void blankMarkedVolumes(RawScan& series);

/// The workbook in which BRAPH 2 keeps the ages, sexes and the like of the scans in a folder, if there is one.
std::optional<std::filesystem::path> braphVariablesOf(const std::filesystem::path& folder);

}  // namespace cohortex
