#pragma once

#include "engine/core/matrix.h"
#include "engine/core/random.h"

#include <vector>

namespace cohortex {

struct Clustering {
    std::vector<int> labels;  ///< One per point. Cluster 0 is the largest, and none is empty.
    Matrix centres;           ///< Clusters x features.
    double inertia = 0;       ///< The sum of the points' squared distances from their centres.
};

/// Clusters the rows, which must be finite: the best of several runs of Lloyd's algorithm from k-means++ starts.
/// Throws Error if there are fewer rows than clusters.
Clustering kMeans(const MatrixView& points, int clusters, const Random& random, int restarts = 10);

/// One run of Lloyd's algorithm from the centres of `start`, whose numbers it keeps. No cluster of `start` is empty.
std::vector<int> kMeansFrom(const Matrix& points, const std::vector<int>& start, int clusters);

}  // namespace cohortex
