#include "engine/model/input/edge_vector.h"

namespace cohortex {

void packEdges(const MatrixView& symmetric, Eigen::Ref<RowVector> edges) {
    for (Eigen::Index row = 0; row < symmetric.rows(); ++row) {
        edges.segment(edgeVectorSize(row), row + 1) = symmetric.row(row).head(row + 1);
    }
}

void unpackEdges(const Eigen::Ref<const RowVector>& edges, MutableMatrixView symmetric) {
    for (Eigen::Index row = 0; row < symmetric.rows(); ++row) {
        const auto values = edges.segment(edgeVectorSize(row), row + 1);
        symmetric.row(row).head(row + 1) = values;
        symmetric.col(row).head(row + 1) = values.transpose();
    }
}

}  // namespace cohortex
