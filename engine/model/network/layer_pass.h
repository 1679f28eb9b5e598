#pragma once

#include "engine/core/products.h"
#include "engine/graph/chebyshev_filter.h"
#include "engine/model/network/weights.h"

#include <span>

namespace cohortex {

/// One subject's way through one layer, in buffers small enough to stay in the cache. A layer projects first and
/// filters after, since the projection narrows the input.
class LayerPass {
public:
    /// Regions x features, row after row. The first layer's input is an edge vector instead.
    using Flattened = std::span<const float>;

    LayerPass(const Architecture& architecture, const ChebyshevFilter& filter);

    /// The first layer fetches this edge vector into the cache while it works.
    void expect(Flattened nextScan) { nextScan_ = nextScan; }

    /// output = ReLU(sum of T_j input W_j + B), regions x features.
    void forward(const Weights& weights, int layer, const MatrixView& input, std::span<float> output);

    /// The same, with the input as backward() takes it.
    void forward(const Weights& weights, int layer, Flattened input, std::span<float> output);

    /// Adds to the layer's part of `gradient`. `flowing` is the gradient of the output. Returns that of the input,
    /// unless this is the first layer; it is valid until the next call, which may be given it.
    Flattened backward(const Weights& weights, int layer, Flattened input, Flattened output, Flattened flowing,
                       Weights& gradient);

private:
    void multiplyScan(Flattened edges, const Factor& right, const MutableMatrixView& out, Write write);
    void filterTerms(const Weights& weights, int layer, std::span<float> output);
    Eigen::Map<const Matrix> shaped(Flattened values) const;
    Architecture architecture_;
    const ChebyshevFilter& filter_;
    Matrix strip_;  ///< Some rows of a scan's matrix.
    Matrix terms_;
    Matrix scratch_;
    Matrix inputGradient_;
    Flattened nextScan_;
};

}  // namespace cohortex
