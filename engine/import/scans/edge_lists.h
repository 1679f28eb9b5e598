#pragma once

#include "engine/core/job.h"
#include "engine/import/scans/raw_scan.h"

namespace cohortex {

bool isEdgeList(const std::filesystem::path& file);

/// If the files are lists of edges, what reads one of them as a matrix over the regions of them all; else empty.
/// An edge that is not listed is 0. `variable` names one of several weights.
std::function<RawScan(const std::filesystem::path&)> edgeListReader(const std::vector<std::filesystem::path>& files,
                                                                    const std::string& variable, const Job& job);

/// The scans of a table with a row for each edge of each scan; nothing for any other text.
std::optional<ScanSource> readLongTable(const DelimitedText& text, const std::string& variable);

}  // namespace cohortex
