#include "engine/model/input/edge_vector.h"

#include "engine/core/products.h"

#include <algorithm>

namespace cohortex {

void packEdges(const MatrixView& symmetric, Eigen::Ref<RowVector> edges) {
    for (Eigen::Index row = 0; row < symmetric.rows(); ++row) {
        edges.segment(edgeVectorSize(row), row + 1) = symmetric.row(row).head(row + 1);
    }
}

void unpackEdges(const Eigen::Ref<const RowVector>& edges, MutableMatrixView symmetric) {
    const Eigen::Index regions = symmetric.rows();
    for (Eigen::Index row = 0; row < regions; ++row) {
        std::copy_n(edges.data() + edgeVectorSize(row), row + 1, &symmetric(row, 0));
    }
    mirrorLowerTriangle(symmetric);
}

void foldOntoEdges(const MatrixView& square, Eigen::Ref<RowVector> weights) {
    packEdges(square, weights);
    for (Eigen::Index row = 1; row < square.rows(); ++row) {
        weights.segment(edgeVectorSize(row), row) += square.col(row).head(row).transpose();
    }
}

}  // namespace cohortex
