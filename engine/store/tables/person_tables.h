#pragma once

#include "engine/analysis/prediction/assessment_text.h"
#include "engine/core/table.h"
#include "engine/store/output.h"

// What `score` writes, and the window shows and exports. Communities are numbered from 1.
namespace cohortex {

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& people);

struct NeighbourListing {
    NeighboursBy likeness = NeighboursBy::Connectome;
    std::string column;  ///< One of the kept people's scores, or empty.
};

/// For people: one person's neighbours, but for themselves.
Table neighboursTable(const Assessor& assessor, const Assessment& person, const NeighbourListing& listing);

/// The rows of these places of the person's deviations.
Table deviationsTable(const Assessor& assessor, const Assessment& person, const std::vector<int>& places);

/// scores.csv, neighbours.csv, similar_scores.csv, deviations.csv and communities.csv.
NamedFiles assessmentTables(const Assessor& assessor, const std::vector<Assessment>& people);

}  // namespace cohortex
