#pragma once

#include "engine/import/subjects/scan_list.h"

// Tables that have a row for each person, and a column for each visit, as SPSS keeps them.
namespace cohortex {

/// Where columns such as "scan_pre" and "scan_post" name each person's scans, gives the table a row for each of those,
/// with the columns "scan_id" and "visit". Returns false, and changes nothing, for any other table.
bool unfoldScanColumns(ColumnTable& table, const Texts& paths);

/// For columns such as "HAMD_pre" and "HAMD_post", adds "HAMD", in which each scan has the value of its own visit.
void gatherVisitColumns(ScanList& list);

}  // namespace cohortex
