#pragma once

#include "engine/core/matrix.h"
#include "engine/core/random.h"

namespace cohortex {

enum class WalkEdges {
    New,     ///< The most co-visited regions among those that are not yet neighbours.
    Literal  ///< The most co-visited regions of all, as Algorithm 1 of Ma et al. reads.
};

struct WalkOptions {
    int walks = 10;  ///< From every region.
    int length = 60;
    int window = 4;
    WalkEdges edges = WalkEdges::New;
};

/// Symmetric regions x regions weights with no self-loops.
struct GroupGraph {
    Matrix base;   ///< Each region's nearest neighbours.
    Matrix added;  ///< The edges that the walks found and `base` lacks.

    Matrix adjacency() const { return base + added; }
};

int edgeCount(const Matrix& adjacency);

/// Links each region to the `neighbours` others of highest finite affinity; an edge exists if either end chose it.
Matrix nearestNeighbourGraph(const Matrix& affinity, int neighbours);

/// Ktena's graph: the nearest regions in space (regions x 3), with Gaussian weights.
Matrix spatialGraph(const Matrix& positions, int neighbours);

/// How often two regions stand at most `window` steps apart on the walks.
Matrix coVisitCounts(const Matrix& adjacency, const WalkOptions& options, const Random& random);

GroupGraph higherOrderGraph(const Matrix& base, int neighbours, const WalkOptions& options, const Random& random);

/// The mean of coVisitCounts() over all seeds.
Matrix expectedCoVisits(const Matrix& adjacency, const WalkOptions& options);

/// The base graph with each region's `neighbours` most co-visited regions.
GroupGraph withWalkEdges(const Matrix& base, Matrix coVisits, int neighbours, WalkEdges edges);

/// (I - step L)^(order - 1): multiplying by it mixes each region with those up to order - 1 links away.
Matrix smoothingFilter(const Matrix& adjacency, int order, float step);

/// I - D^-1/2 A D^-1/2
Matrix normalisedLaplacian(const Matrix& adjacency);

/// The normalised Laplacian with its spectrum moved into [-1, 1].
Matrix scaledLaplacian(const Matrix& adjacency);

}  // namespace cohortex
