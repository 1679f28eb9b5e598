#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

constexpr int kMaxScoreGroups = 10;

struct ScoreClusters {
    ScoreGrouping grouping;   ///< With the table's own spelling of the columns.
    Matrix scores;            ///< Subjects x columns, in their own units; NaN where missing.
    Matrix centres;           ///< Clusters x columns, in those units, ascending in the first column.
    std::vector<int> labels;  ///< Each subject's nearest centre; -1 if a score is missing.
    std::vector<int> fitted;  ///< The subjects that placed the centres.
};

/// Such as "Cluster 1".
std::string clusterName(int cluster);

/// What stands for the column of groups, such as "K-means on memory, attention".
std::string scoreGroupingName(const ScoreGrouping& grouping);

/// The columns that hold numbers alone, and at least two different ones.
std::vector<int> numericColumns(const Cohort& cohort);

/// Standardises each column and places the centres, both on the selected subjects. The result depends on no seed.
/// Throws UsageError for an unknown column, and Error if a column holds text or too few subjects have all scores.
ScoreClusters clusterScores(const Cohort& cohort, const ScoreGrouping& grouping, const Selection& selection = {});

}  // namespace cohortex
