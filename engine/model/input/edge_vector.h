#pragma once

#include "engine/core/matrix.h"

// A symmetric matrix is held as its edge vector: the lower triangle with the diagonal, row by row.
namespace cohortex {

inline Eigen::Index edgeVectorSize(Eigen::Index regions) {
    return regions * (regions + 1) / 2;
}

/// Packs as many whole rows, from `firstRow` on, as `edges` holds.
void packEdges(const MatrixView& symmetric, Eigen::Ref<RowVector> edges, Eigen::Index firstRow = 0);

void unpackEdges(const Eigen::Ref<const RowVector>& edges, MutableMatrixView symmetric);

/// The weights on edges whose dot product with an edge vector is that of `square` with the whole matrix.
void foldOntoEdges(const MatrixView& square, Eigen::Ref<RowVector> weights);

}  // namespace cohortex
