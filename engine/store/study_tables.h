#pragma once

#include "engine/analysis/study_result.h"
#include "engine/core/table.h"

namespace cohortex {

// A study's summaries. The terminal, the files, the report and the window each show some of their columns.

/// A row for each method and cell: the varied parameters, "method", every metric, "validation_auc", "added_edges",
/// "permutation_p" if there is a test, and "remark".
Table summaryTable(const StudyResult& result);

/// A row for each pair of methods: "method", "less" and every metric.
Table differencesTable(const StudyResult& result);

/// A row for each site and method asked for, or for one `entry` alone.
Table sitesTable(const StudyResult& result, const MethodResult* entry = nullptr);

/// The keys of the varied parameters and the method, then these.
Texts withSettingKeys(const StudyResult& result, const Texts& keys);

/// The keys of the target's metrics, with the main one first.
Texts metricKeys(const Target& target);

/// The contents of summary.csv.
std::string summaryCsv(const Table& summary);

}  // namespace cohortex
