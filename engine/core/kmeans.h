#pragma once

#include "engine/core/job.h"
#include "engine/core/matrix.h"
#include "engine/core/random.h"

#include <vector>

namespace cohortex {

/// A cluster for each row, none of them empty. The rows must be finite, and lie about the origin. The optimum is sought
/// so hard that the seed rarely matters: Lloyd's steps stall in many nearly equal solutions, and Hartigan's single
/// moves, which count a row's own pull on the centres, leave most of them.
/// Throws Error if there are fewer rows than clusters.
std::vector<int> kMeans(const Matrix& points, int clusters, const Random& random, const Job& job = {});

/// Lloyd's steps from `labels`, whose numbers they keep. No cluster of `labels` is empty.
std::vector<int> kMeansFrom(const Matrix& points, std::vector<int> labels, int clusters);

/// Clusters x features.
Matrix clusterCentres(const Matrix& points, const std::vector<int>& labels, int clusters);

}  // namespace cohortex
