#pragma once

#include "engine/core/job.h"
#include "engine/graph/chebyshev_filter.h"
#include "engine/model/network/weights.h"

#include <memory>
#include <span>

namespace cohortex {

/// Some rows of a matrix of edge vectors.
struct Batch {
    const Matrix& edges;
    std::span<const int> subjects;

    int size() const { return static_cast<int>(subjects.size()); }
};

/// The twin of the Siamese network: it embeds each subject once, whatever the number of pairs. The embedding is the
/// flattened last layer, or for the pooled score its product with the readout. It keeps its buffers between steps.
class Encoder {
public:
    virtual ~Encoder() = default;

    /// Call it after the weights have changed, before forward().
    virtual void prepare(const Weights& /*weights*/) {}

    /// Subjects x embedding size; valid until the next call.
    virtual MatrixView forward(const Weights& weights, const Batch& batch) = 0;

    /// Follows forward() on the same batch. Sets the layers' part of `gradient`, and the readout's if it is pooled.
    virtual void backward(const Weights& weights, const Batch& batch, const MatrixView& embeddingGradient,
                          Weights& gradient) = 0;
};

/// Passes each subject through every layer. The filter must outlive the encoder.
std::unique_ptr<Encoder> layeredEncoder(const Architecture& architecture, const ChebyshevFilter& filter,
                                        const Job& job);

/// For tied weights.
std::unique_ptr<Encoder> foldedEncoder(const Architecture& architecture, const ChebyshevFilter& filter);

inline std::unique_ptr<Encoder> encoderFor(const Architecture& architecture, const ChebyshevFilter& filter,
                                           const Job& job) {
    return architecture.tied ? foldedEncoder(architecture, filter) : layeredEncoder(architecture, filter, job);
}

/// Columns x edges, for untied weights that fold: a person's embedding is their edge vector's product with each row.
Matrix weightsOnEdges(const Architecture& architecture, const ChebyshevFilter& filter, const Weights& weights);
Matrix foldedEmbeddings(const Matrix& edges, const Matrix& onEdges);

/// Grows `buffer` if it has fewer rows, and never shrinks it, so that steps after the first allocate nothing.
inline auto leadingRows(Matrix& buffer, Eigen::Index rows, Eigen::Index columns) {
    if (buffer.rows() < rows || buffer.cols() < columns) {
        buffer.resize(rows, columns);
    }
    return buffer.topLeftCorner(rows, columns);
}

}  // namespace cohortex
