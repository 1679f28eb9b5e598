#pragma once

#include "engine/graph/chebyshev_filter.h"
#include "engine/model/network/weights.h"

namespace cohortex {

/// One subject's way through one layer, in buffers small enough to stay in the cache. A layer projects first and
/// filters after, since the projection narrows the input.
class LayerPass {
public:
    LayerPass(const Architecture& architecture, const ChebyshevFilter& filter);

    /// output = ReLU(sum of T_j input W_j + B), regions x features.
    void forward(const Weights& weights, int layer, const MatrixView& input, MutableMatrixView output);

    /// Adds to the layer's part of `gradient`. `flowing` holds the gradient of the output, and then, unless this is
    /// the first layer, that of the input.
    void backward(const Weights& weights, int layer, const MatrixView& input, const MatrixView& output, Matrix& flowing,
                  Weights& gradient);

private:
    Architecture architecture_;
    const ChebyshevFilter& filter_;
    Matrix terms_;
    Matrix scratch_;
};

}  // namespace cohortex
