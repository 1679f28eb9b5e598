#pragma once

#include "engine/import/files/file_sets.h"
#include "engine/import/scans/raw_scan.h"
#include "engine/io/array_file.h"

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
    /// An expression for what it puts before the person's name.
    const char* prefix = nullptr;
    /// An expression for the names that it numbers by their places in a project, which are no IDs.
    const char* numbered = nullptr;
};

Pipeline bidsPipeline();
Pipeline braphPipeline();
Pipeline connPipeline();
Pipeline dpabiPipeline();
Pipeline fslPipeline();
Pipeline tractographyPipeline();
Pipeline uscPipeline();

std::optional<FileSet> pipelineSet(const std::filesystem::path& file, bool chosen);

/// True for what a pipeline writes beside the scans, such as confounds, masks and coverage.
bool isAncillaryFile(const std::filesystem::path& file);

void describeByPipeline(RawScan& scan);

/// BIDS's "sub-01" in a path; empty if it has none.
std::string bidsSubject(const std::string& path);

/// The tables in the folder "phenotype" beside that of the participants.
std::vector<std::filesystem::path> bidsPhenotypesOf(const std::filesystem::path& participants);

/// The table of a participant's sessions, if there is one.
std::optional<std::filesystem::path> bidsSessionsOf(const std::filesystem::path& participants, const std::string& id);

/// The person whom a scan's name stands for: BIDS's subject, or the name without its visit, its run and a tool's
/// prefix.
std::string personInName(const std::string& name);

bool isNumberedByPipeline(const std::filesystem::path& file);

/// CONN's matrix, or its stack with the subjects last; null if the variables are not CONN's.
const NamedArray* connMatrix(const std::vector<NamedArray>& arrays);
/// Makes a square of the values of that matrix, and names its regions.
void describeConnScan(RawScan& scan, const std::vector<NamedArray>& arrays, const std::string& origin);

/// Of the variables in CONN's ROI_Subject files, keeps the regions' time series, names and positions. Those of any
/// other file stay as they are.
std::vector<NamedArray> withOnlyConnRegions(std::vector<NamedArray> arrays);

/// The rows of a design matrix in FSL's own text format, whose name ends in .mat too; nothing for another file.
std::optional<std::string> fslDesignRows(const std::filesystem::path& file);

/// HCP's list of IDs, which lies up to three folders above its matrices.
std::optional<std::filesystem::path> hcpSubjectList(const std::filesystem::path& matrices);

/// Whether a .tsv lies beside any of them. Asking for each one's tables by name is slow on a share.
bool haveTablesBeside(const std::vector<std::filesystem::path>& scans);

/// Blanks the time points that fMRIPrep marks as not steady, or XCP-D as interpolated. Time runs down the rows.
void blankMarkedVolumes(RawScan& series);

/// The workbook in which BRAPH 2 keeps the ages, sexes and the like of the scans in a folder, if there is one.
std::optional<std::filesystem::path> braphVariablesOf(const std::filesystem::path& folder);

}  // namespace cohortex
