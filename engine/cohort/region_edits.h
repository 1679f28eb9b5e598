#pragma once

#include "engine/cohort/cohort.h"

#include <functional>
#include <string>
#include <vector>

namespace cohortex {

/// The scan's rows and columns in the given order; -1 gives a missing region.
Scan rearrangedScan(const Scan& scan, const std::vector<int>& regions);

/// Replaces the subject's scan, and those of their other visits, by what `changed` makes of each.
void changeScans(Subject& subject, const std::function<Scan(const Scan&)>& changed);

/// The regions that have no connection in the scan.
std::vector<int> absentRegions(const Scan& scan);

/// The regions that are missing in over a fifth of the subjects.
std::vector<int> sparseRegions(const Cohort& cohort);

/// Removes regions from the atlas and from every scan, and states the reason.
void dropRegions(Cohort& cohort, const std::vector<int>& regions, const std::string& reason);

void dropSparseRegions(Cohort& cohort);

}  // namespace cohortex
