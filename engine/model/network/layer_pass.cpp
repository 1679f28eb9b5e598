#include "engine/model/network/layer_pass.h"

#include "engine/model/input/edge_vector.h"

#include <utility>

namespace cohortex {
namespace {

/// A whole matrix of a fine atlas would push the layer's other buffers out of the cache.
constexpr int kStripRows = 144;

/// Rows that start on a cache line are quicker to write.
int wholeCacheLines(int floats) {
    return (floats + kernels::kWidestVector - 1) / kernels::kWidestVector * kernels::kWidestVector;
}

kernels::Upcoming edgesOfStrip(LayerPass::Flattened edges, int firstRow) {
    const auto startOf = [&](int row) {
        return edges.data() + std::min<std::size_t>(edgeVectorSize(row), edges.size());
    };
    return {startOf(firstRow), startOf(firstRow + kStripRows)};
}

}  // namespace

LayerPass::LayerPass(const Architecture& architecture, const ChebyshevFilter& filter)
    : architecture_(architecture), filter_(filter), strip_(kStripRows, wholeCacheLines(architecture.regions)),
      terms_(architecture.regions, architecture.order * architecture.features), scratch_(terms_.rows(), terms_.cols()),
      inputGradient_(architecture.regions, architecture.features) {}

void LayerPass::forward(const Weights& weights, int layer, const MatrixView& input, std::span<float> output) {
    multiply(factor(input), factor(weights.filter(layer)), terms_);
    filterTerms(weights, layer, output);
}

void LayerPass::forward(const Weights& weights, int layer, Flattened input, std::span<float> output) {
    if (layer > 0) {
        forward(weights, layer, shaped(input), output);
        return;
    }
    multiplyScan(input, factor(weights.filter(layer)), terms_, Write::Replace);
    filterTerms(weights, layer, output);
}

void LayerPass::filterTerms(const Weights& weights, int layer, std::span<float> output) {
    auto signal = Matrix::Map(output.data(), architecture_.regions, architecture_.features);
    filter_.collapse(terms_, scratch_, signal);
    if (architecture_.reluAfter(layer)) {
        kernels::widest().rectify(signal.data(), weights.bias(layer).data(), signal.size());
    } else {
        signal += weights.bias(layer);
    }
}

LayerPass::Flattened LayerPass::backward(const Weights& weights, int layer, Flattened input, Flattened output,
                                         Flattened flowing, Weights& gradient) {
    if (architecture_.reluAfter(layer)) {
        kernels::widest().rectifyBackwards({architecture_.regions, architecture_.features, output.data(),
                                            flowing.data(), gradient.bias(layer).data(), terms_.data(), terms_.cols()});
    } else {
        gradient.bias(layer) += shaped(flowing);
        terms_.leftCols(architecture_.features) = shaped(flowing);
    }
    filter_.expand(terms_);
    if (layer == 0) {
        multiplyScan(input, factor(terms_), gradient.filter(layer), Write::Add);
        return {};
    }
    multiply(factor(shaped(input)).transposed(), factor(terms_), gradient.filter(layer), Write::Add);
    multiply(factor(terms_), factor(weights.filter(layer)).transposed(), inputGradient_);
    return {inputGradient_.data(), input.size()};
}

/// The scan is symmetric, so a strip of its rows is also one of its columns. An edge vector's later rows hold what the
/// earlier ones mirror, and so they go first.
void LayerPass::multiplyScan(Flattened edges, const Factor& right, const MutableMatrixView& out, Write write) {
    const int regions = architecture_.regions;
    const int lastStrip = (regions - 1) / kStripRows * kStripRows;
    for (int first = lastStrip; first >= 0; first -= kStripRows) {
        const int rows = std::min(kStripRows, regions - first);
        kernels::widest().fillSymmetric({edges.data(), regions, kernels::Triangle::kPacked}, first, first + rows,
                                        strip_.data(), strip_.cols());
        multiply(factor(strip_.topLeftCorner(rows, regions)).transposed(), right.middleRows(first, rows), out,
                 std::exchange(write, Write::Add),
                 first > 0 ? edgesOfStrip(edges, first - kStripRows) : edgesOfStrip(nextScan_, lastStrip));
    }
}

Eigen::Map<const Matrix> LayerPass::shaped(Flattened values) const {
    return {values.data(), architecture_.regions, architecture_.features};
}

}  // namespace cohortex
