#pragma once

#include "engine/model/comparison.h"
#include "engine/model/network/weights.h"

#include <span>

namespace cohortex {

/// How a trained network compares two of its embeddings.
Comparison networkComparison(const Architecture& architecture, const Weights& weights);

/// Where the twins meet in training: the scores of all pairs in a batch through one product, and their gradient back
/// through another. Pooled embeddings are centred on the batch.
class PairScorer {
public:
    explicit PairScorer(const Architecture& architecture) : architecture_(architecture) {}

    /// Subjects x subjects, filled below the diagonal. The caller replaces them with their derivatives.
    MutableMatrixView forward(const Weights& weights, const MatrixView& embeddings, std::span<const int> sites);

    /// The gradient of the embeddings. Sets the constants' part of `gradient`, and the readout's if it is per region.
    MatrixView backward(const Weights& weights, const MatrixView& embeddings, std::span<const int> sites,
                        Weights& gradient);

private:
    void scoreRegions(const Weights& weights, const MatrixView& embeddings);
    void regionGradients(const Weights& weights, const MatrixView& embeddings, Weights& gradient);

    Architecture architecture_;
    Matrix adjusted_;  ///< The embeddings, centred or weighted.
    Matrix scores_;
    Matrix embeddingGradient_;
};

}  // namespace cohortex
