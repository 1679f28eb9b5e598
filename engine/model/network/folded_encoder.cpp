#include "engine/core/lists.h"
#include "engine/core/products.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/network/encoder.h"

namespace cohortex {
namespace {

kernels::Rows rowsOf(const Batch& batch) {
    return {batch.edges.data(), batch.edges.cols(), batch.subjects.data(), batch.size()};
}

void embedRows(const Batch& batch, const Matrix& onEdges, MutableMatrixView embeddings) {
    for (int column = 0; column < onEdges.rows(); ++column) {
        kernels::widest().rowDots(rowsOf(batch), onEdges.row(column).data(), embeddings.data() + column,
                                  embeddings.outerStride());
    }
}

/// Column c of the embedding is <g(L) X W, V_c> = <X, g(L) V_c W^T>, where g is the sum of c_j T_j. Filtering the
/// readout once a step in place of every subject leaves one dot product with each subject's edges.
class FoldedEncoder final : public Encoder {
public:
    FoldedEncoder(const Architecture& architecture, const ChebyshevFilter& filter)
        : regions_(architecture.regions), features_(architecture.features), filter_(filter),
          terms_(regions_, filter.order() * features_),
          filtered_(architecture.pooledColumns, Matrix(regions_, features_)), square_(regions_, regions_),
          onEdges_(architecture.pooledColumns, edgeVectorSize(regions_)), edgeGradient_(onEdges_.cols()) {}

    void prepare(const Weights& weights) override {
        for (int column = 0; column < onEdges_.rows(); ++column) {
            terms_.leftCols(features_) = unflattened(weights.readout(), column, regions_);
            filterTerms(weights, filtered_[column]);
            multiply(factor(filtered_[column]), factor(weights.filter(0)).transposed(), square_);
            foldOntoEdges(square_, onEdges_.row(column));
        }
    }

    MatrixView forward(const Weights& /*weights*/, const Batch& batch) override {
        auto embeddings = leadingRows(embeddings_, batch.size(), onEdges_.rows());
        embedRows(batch, onEdges_, embeddings);
        return embeddings;
    }

    void backward(const Weights& weights, const Batch& batch, const MatrixView& embeddingGradient,
                  Weights& gradient) override {
        gradient.coefficients().setZero();
        for (int column = 0; column < onEdges_.rows(); ++column) {
            kernels::widest().rowSum(rowsOf(batch), embeddingGradient.data() + column, embeddingGradient.outerStride(),
                                     edgeGradient_.data());
            unpackEdges(edgeGradient_, square_);
            multiply(factor(square_), factor(filtered_[column]), gradient.filter(0),
                     column == 0 ? Write::Replace : Write::Add);
            multiply(factor(square_), factor(weights.filter(0)), terms_.leftCols(features_));
            filterTerms(weights, unflattened(gradient.readout(), column, regions_));
            const auto readout = unflattened(weights.readout(), column, regions_);
            for (int term = 0; term < filter_.order(); ++term) {
                for (int region = 0; region < regions_; ++region) {
                    gradient.coefficients()(term) +=
                        terms_.row(region).segment(term * features_, features_).dot(readout.row(region));
                }
            }
        }
    }

private:
    /// out = g(L) times the first block of the terms, whose other blocks it fills.
    void filterTerms(const Weights& weights, MutableMatrixView out) {
        filter_.expand(terms_);
        out = weights.coefficients()(0) * terms_.leftCols(features_);
        for (int term = 1; term < filter_.order(); ++term) {
            out += weights.coefficients()(term) * terms_.middleCols(term * features_, features_);
        }
    }

    int regions_;
    int features_;
    const ChebyshevFilter& filter_;
    Matrix terms_;
    std::vector<Matrix> filtered_;  ///< g(L) V_c for each column c.
    Matrix square_;
    Matrix onEdges_;  ///< Columns x edges.
    RowVector edgeGradient_;
    Matrix embeddings_;
};

}  // namespace

std::unique_ptr<Encoder> foldedEncoder(const Architecture& architecture, const ChebyshevFilter& filter) {
    return std::make_unique<FoldedEncoder>(architecture, filter);
}

Matrix weightsOnEdges(const Architecture& architecture, const ChebyshevFilter& filter, const Weights& weights) {
    const int regions = architecture.regions;
    Matrix onEdges(architecture.pooledColumns, edgeVectorSize(regions));
    Matrix terms(regions, architecture.order * architecture.features);
    Matrix square(regions, regions);
    for (int column = 0; column < onEdges.rows(); ++column) {
        terms.leftCols(architecture.features) = unflattened(weights.readout(), column, regions);
        filter.expand(terms);
        multiply(factor(terms), factor(weights.filter(0)).transposed(), square);
        foldOntoEdges(square, onEdges.row(column));
    }
    return onEdges;
}

Matrix foldedEmbeddings(const Matrix& edges, const Matrix& onEdges) {
    std::vector<int> everyone = indicesBelow(edges.rows());
    Matrix embeddings(edges.rows(), onEdges.rows());
    embedRows({edges, everyone}, onEdges, embeddings);
    return embeddings;
}

}  // namespace cohortex
