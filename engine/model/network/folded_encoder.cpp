#include "engine/core/products.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/network/encoder.h"

namespace cohortex {
namespace {

/// Column c of the embedding is <sum of T_j X W_j, V_c> = <X, sum of T_j V_c W_j^T>. Filtering the readout once a step
/// in place of every subject leaves one dot product with each subject's edges.
class FoldedEncoder final : public Encoder {
public:
    FoldedEncoder(const Architecture& architecture, const ChebyshevFilter& filter)
        : regions_(architecture.regions), features_(architecture.features), filter_(filter),
          filtered_(architecture.pooledColumns, Matrix(regions_, filter.order() * features_)),
          terms_(filtered_.front()), scratch_(terms_), square_(regions_, regions_),
          onEdges_(architecture.pooledColumns, edgeVectorSize(regions_)) {}

    MatrixView forward(const Weights& weights, const Batch& batch) override {
        for (int column = 0; column < onEdges_.rows(); ++column) {
            filtered_[column].leftCols(features_) = unflattened(weights.readout(), column, regions_);
            filter_.expand(filtered_[column]);
            multiply(factor(filtered_[column]), factor(weights.filter(0)).transposed(), square_);
            // An edge stands on both sides of the diagonal.
            for (int row = 1; row < regions_; ++row) {
                square_.row(row).head(row) += square_.col(row).head(row).transpose();
            }
            packEdges(square_, onEdges_.row(column));
        }
        auto embeddings = leadingRows(embeddings_, batch.size(), onEdges_.rows());
        for (int index = 0; index < batch.size(); ++index) {
            for (int column = 0; column < onEdges_.rows(); ++column) {
                embeddings(index, column) = batch.edges.row(batch.subjects[index]).dot(onEdges_.row(column));
            }
        }
        return embeddings;
    }

    void backward(const Weights& weights, const Batch& batch, const MatrixView& embeddingGradient,
                  Weights& gradient) override {
        onEdges_.setZero();
        for (int index = 0; index < batch.size(); ++index) {
            for (int column = 0; column < onEdges_.rows(); ++column) {
                onEdges_.row(column) += embeddingGradient(index, column) * batch.edges.row(batch.subjects[index]);
            }
        }
        for (int column = 0; column < onEdges_.rows(); ++column) {
            unpackEdges(onEdges_.row(column), square_);
            multiply(factor(square_), factor(filtered_[column]), gradient.filter(0),
                     column == 0 ? Write::Replace : Write::Add);
            multiply(factor(square_), factor(weights.filter(0)), terms_);
            filter_.collapse(terms_, scratch_, unflattened(gradient.readout(), column, regions_));
        }
    }

private:
    int regions_;
    int features_;
    const ChebyshevFilter& filter_;
    std::vector<Matrix> filtered_;  ///< T_j V_c for each column c.
    Matrix terms_;
    Matrix scratch_;
    Matrix square_;
    Matrix onEdges_;  ///< Columns x edges: the folded weights, and in the backward pass their gradient.
    Matrix embeddings_;
};

}  // namespace

std::unique_ptr<Encoder> foldedEncoder(const Architecture& architecture, const ChebyshevFilter& filter) {
    return std::make_unique<FoldedEncoder>(architecture, filter);
}

}  // namespace cohortex
