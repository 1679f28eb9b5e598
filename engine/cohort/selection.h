#pragma once

#include "engine/cohort/cohort.h"

#include <string>
#include <vector>

// Each function returns a cohort whose arguments give that same cohort on the command line. Subjects that are left
// out are listed in Cohort::excluded, so keep the imported cohort and select from it afresh to bring them back.
namespace cohortex {

struct Selection {
    /// All must hold: "SITE=NYU,UCLA", "AGE=18:30" (ends included, either may be left out), "IQ=*" (not missing),
    /// or any of these with "!=".
    std::vector<std::string> where;
    std::vector<std::string> exclude;  ///< Subject::id, or Subject::person for all scans of one.

    bool operator==(const Selection&) const = default;
};

/// Groups that become empty are removed. Throws UsageError for an unknown column or ID, and Error if fewer than two
/// groups remain.
Cohort selectSubjects(const Cohort& cohort, const Selection& selection);

/// Takes the groups from another column, leaving out subjects with no value there. An empty `positive` is inferred.
Cohort relabel(const Cohort& cohort, const std::string& column, const std::string& positive = {});

Cohort withPositiveGroup(const Cohort& cohort, const std::string& group);

/// For groups that come from no column: one label per subject, empty to leave the subject out. The caller appends the
/// words that repeat this to Cohort::arguments.
Cohort withGroups(const Cohort& cohort, const std::string& labelName, const std::vector<std::string>& labels,
                  const std::string& positive = {});

}  // namespace cohortex
