#pragma once

#include "engine/import/subjects/scan_list.h"

// The visits of a scan list.
namespace cohortex {

/// By the meaning of the visits' names.
void sortByVisit(std::vector<ListedScan>& scans);

/// Where people came on days of their own, their first visits belong together. The list is in the order of the dates.
void numberDatedVisits(ScanList& list);

/// So that --label and --where can name the visit.
void addVisitColumn(ScanList& list);

/// An outcome is often recorded at a visit with no scan. Its row goes into the person's others, as HAMD@week8.
void keepUnscannedVisits(ScanList& list);

/// In a cross-over the labels are conditions of the same people. They are then the visits, and no runs to be averaged.
void takeConditionsForVisits(std::vector<ListedScan>& scans, int label);

/// "T1" names the visit that the files call "ses-1". A name that matches none is left for the choices to refuse.
void spellVisits(const std::vector<ListedScan>& scans, VisitChoice& choice);

}  // namespace cohortex
