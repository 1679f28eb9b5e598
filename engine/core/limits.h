#pragma once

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

/// Such as "1.5 GB".
std::string byteText(double bytes);

}  // namespace cohortex
