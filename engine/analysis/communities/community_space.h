#pragma once

#include "engine/analysis/refit.h"

namespace cohortex {

/// A trained model and what it makes of a cohort, whatever the number of communities.
struct CommunitySpace {
    CohortPtr cohort;
    RosterPtr roster;
    std::uint64_t seed = 1;
    Refit fit;  ///< Its test subjects are those that the model never saw.

    std::vector<Matrix> groupConnectivity;  ///< Each group's mean.
    std::vector<Matrix> groupEmbeddings;    ///< Each group's mean, regions x features.
    Matrix axes;                            ///< The principal axes of the mean embedding.
};

CommunitySpace makeCommunitySpace(const CohortPtr& cohort, const RosterPtr& roster, std::uint64_t seed, Refit fit,
                                  const Job& job);

/// The model's region embeddings, each centred and of length 1. Regions then group by the pattern of their
/// connections, and not by their overall strength, which the global signal sets.
Matrix communityEmbedding(const Model& model, const Observation& observation);

/// 3 x features: the directions in which an embedding's regions differ most.
Matrix principalAxes(const Matrix& embedding);

/// Regions x 3: an embedding, centred, along those axes.
Matrix embeddingPositions(const Matrix& embedding, const Matrix& axes);

}  // namespace cohortex
