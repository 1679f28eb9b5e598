#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "engine/core/table.h"
#include "engine/store/output.h"

// What `score` writes, and the window exports. Communities are numbered from 1.
namespace cohortex {

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& assessments);
Table neighboursTable(const Predictor& predictor, const std::vector<Assessment>& assessments);

/// A bare code such as 1 would not read as the name of a column.
std::string groupHeading(const std::string& group);

/// scores.csv, neighbours.csv and communities.csv.
NamedFiles assessmentTables(const Predictor& predictor, const std::vector<Assessment>& assessments);

}  // namespace cohortex
