#pragma once

#include <cstddef>
#include <string>

namespace cohortex {

constexpr int kMaxRegions = 2000;
constexpr int kMaxSubjects = 50000;
constexpr int kMaxTimePoints = 100000;

/// Throws Error with both sizes if `bytes` cannot fit in memory. `what` is the subject of the sentence.
void requireMemory(double bytes, const std::string& what);

/// Each throws Error with the count and the limit if there are too many. `what` is the subject of the sentence.
void requireRegionLimit(long long regions, const std::string& what);
void requireSubjectLimit(long long scans, const std::string& what);

/// What puts numbers of this shape over a limit, such as "5000 regions, and the limit is 2000". Empty if they are
/// within the limits as a matrix, as a time series either way round, or as a row of edges for each scan.
std::string gridExcess(std::size_t rows, std::size_t columns);

/// The same for a stack of matrices or time series, whose first or last axis counts the scans.
std::string stackExcess(std::size_t first, std::size_t middle, std::size_t last);

/// The same for a number of scans.
std::string scanCountExcess(std::size_t scans);

/// Such as "1.5 GB".
std::string byteText(double bytes);

}  // namespace cohortex
