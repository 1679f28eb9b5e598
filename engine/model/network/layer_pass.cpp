#include "engine/model/network/layer_pass.h"

#include "engine/core/products.h"

namespace cohortex {

LayerPass::LayerPass(const Architecture& architecture, const ChebyshevFilter& filter)
    : architecture_(architecture), filter_(filter),
      terms_(architecture.regions, architecture.order * architecture.features), scratch_(terms_) {}

void LayerPass::forward(const Weights& weights, int layer, const MatrixView& input, MutableMatrixView output) {
    multiply(factor(input), factor(weights.filter(layer)), terms_);
    filter_.collapse(terms_, scratch_, output);
    if (architecture_.reluAfter(layer)) {
        output = (output + weights.bias(layer)).cwiseMax(0);
    } else {
        output += weights.bias(layer);
    }
}

void LayerPass::backward(const Weights& weights, int layer, const MatrixView& input, const MatrixView& output,
                         Matrix& flowing, Weights& gradient) {
    if (architecture_.reluAfter(layer)) {
        flowing.array() *= (output.array() * 1e30F).min(1);  // A step function that vectorises.
    }
    gradient.bias(layer) += flowing;
    terms_.leftCols(flowing.cols()) = flowing;
    filter_.expand(terms_);
    // The first layer's input is symmetric, and is quicker to read along its rows.
    multiply(layer == 0 ? factor(input) : factor(input).transposed(), factor(terms_), gradient.filter(layer),
             Write::Add);
    if (layer > 0) {
        multiply(factor(terms_), factor(weights.filter(layer)).transposed(), flowing);
    }
}

}  // namespace cohortex
