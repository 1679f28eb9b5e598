#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/record.h"

// The stored forms of a cohort and its parts. Each reader throws Error if the record is damaged.
namespace cohortex {

using Scans = std::vector<std::shared_ptr<const Scan>>;

Record atlasRecord(const Atlas& atlas);
Atlas atlasFromRecord(const Record& record);

Record scanRecord(const Scan& scan);
Scan scanFromRecord(const Record& record);

/// All of a subject but the scan.
Record subjectRecord(const Subject& subject);
Subject subjectFromRecord(const Record& record);

/// All of a cohort but its scans, which are large, and which its selections and regroupings share.
Record cohortOutline(const Cohort& cohort);

/// `scans` holds one for each subject, in order.
Cohort cohortFromOutline(Record outline, const Scans& scans);

/// The outline with the scans.
Record cohortRecord(const Cohort& cohort);
Cohort cohortFromRecord(Record record);

}  // namespace cohortex
