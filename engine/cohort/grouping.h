#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/columns.h"

#include <set>
#include <string>
#include <vector>

// The steps that importing and selecting share, so that both give the same cohort.
namespace cohortex {

/// How the reason begins for a subject who is left out for want of a label.
constexpr const char* kNoLabel = "Has no label in";

/// Sets the groups, in order of their names, from one label per subject. An empty `positive` is inferred and stated.
/// Throws Error with the counts unless there are two groups or more, and UsageError if `positive` is none of them.
void assignGroups(Cohort& cohort, const std::vector<std::string>& labels, const std::string& positive);

/// The IDs that the values of --exclude list. Throws UsageError for one that names none of the subjects.
std::vector<std::string> excludedIds(const std::vector<std::string>& values, const std::vector<Subject>& subjects);

/// What --where and --exclude ask for.
class SubjectFilter {
public:
    SubjectFilter(const std::vector<std::string>& where, const std::vector<std::string>& ids,
                  const std::vector<std::string>& columns);

    /// Why the subject is left out; empty if it is kept.
    std::string objection(const Subject& subject) const;

private:
    std::vector<Condition> conditions_;
    std::set<std::string> ids_;
};

/// The scan's rows and columns in the given order; -1 gives a missing region.
Scan rearrangedScan(const Scan& scan, const std::vector<int>& regions);

/// The regions that have no connection in the scan.
std::vector<int> absentRegions(const Scan& scan);

/// The regions that are missing in over a fifth of the subjects.
std::vector<int> sparseRegions(const Cohort& cohort);

/// Removes regions from the atlas and from every scan, and states the reason.
void dropRegions(Cohort& cohort, const std::vector<int>& regions, const std::string& reason);

void dropSparseRegions(Cohort& cohort);

}  // namespace cohortex
