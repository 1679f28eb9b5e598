#include "engine/model/input/edge_vector.h"

#include "engine/core/products.h"

namespace cohortex {

void packEdges(const MatrixView& symmetric, Eigen::Ref<RowVector> edges, Eigen::Index firstRow) {
    for (Eigen::Index row = firstRow, start = 0; start < edges.size(); start += ++row) {
        edges.segment(start, row + 1) = symmetric.row(row).head(row + 1);
    }
}

void unpackEdges(const Eigen::Ref<const RowVector>& edges, MutableMatrixView symmetric) {
    const auto regions = static_cast<int>(symmetric.rows());
    kernels::widest().fillSymmetric({edges.data(), regions, kernels::Triangle::kPacked}, 0, regions, symmetric.data(),
                                    symmetric.outerStride());
}

void foldOntoEdges(const MatrixView& square, Eigen::Ref<RowVector> weights) {
    packEdges(square, weights);
    for (Eigen::Index row = 1; row < square.rows(); ++row) {
        weights.segment(edgeVectorSize(row), row) += square.col(row).head(row).transpose();
    }
}

}  // namespace cohortex
