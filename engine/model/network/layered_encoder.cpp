#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/network/encoder.h"
#include "engine/model/network/layer_pass.h"

namespace cohortex {
namespace {

/// A batch is cut into the same shares for any number of threads, and their gradients are added in order, so that the
/// sums have the same bits.
constexpr int kMostShares = 8;
constexpr double kShareBudgetBytes = 32e6;

struct Share {
    LayerPass pass;
    Matrix input;
    Matrix flowing;
    Weights gradient;
};

class LayeredEncoder final : public Encoder {
public:
    LayeredEncoder(const Architecture& architecture, const ChebyshevFilter& filter, Job job)
        : architecture_(architecture), job_(std::move(job)), outputs_(architecture.layers) {
        const double shareBytes = 4.0 * architecture.regions * architecture.features * architecture.order * 4;
        const int count = std::clamp(static_cast<int>(kShareBudgetBytes / shareBytes), 2, kMostShares);
        for (int share = 0; share < count; ++share) {
            shares_.push_back({LayerPass(architecture, filter), Matrix(architecture.regions, architecture.regions),
                               Matrix(architecture.regions, architecture.features), Weights(architecture)});
        }
    }

    MatrixView forward(const Weights& weights, const Batch& batch) override {
        for (Matrix& output : outputs_) {
            leadingRows(output, batch.size(), architecture_.regions * architecture_.features);
        }
        forEachSubject(batch, [&](Share& share, int index) {
            for (int layer = 0; layer < architecture_.layers; ++layer) {
                share.pass.forward(weights, layer, inputOf(share, layer, index), outputOf(layer, index));
            }
        });
        const auto flattened = outputs_.back().topRows(batch.size());
        if (!architecture_.pooled()) {
            return flattened;
        }
        auto pooled = leadingRows(pooled_, batch.size(), architecture_.pooledColumns);
        pooled = flattened.lazyProduct(weights.readout().transpose());
        return pooled;
    }

    void backward(const Weights& weights, const Batch& batch, const MatrixView& embeddingGradient,
                  Weights& gradient) override {
        forEachSubject(batch, [&](Share& share, int index) {
            Eigen::Map<Matrix> flowing(share.flowing.data(), 1, share.flowing.size());
            if (architecture_.pooled()) {
                multiply(factor(embeddingGradient.middleRows(index, 1)), factor(weights.readout()), flowing);
            } else {
                flowing = embeddingGradient.row(index);
            }
            for (int layer = architecture_.layers - 1; layer >= 0; --layer) {
                share.pass.backward(weights, layer, inputOf(share, layer, index), outputOf(layer, index), share.flowing,
                                    share.gradient);
            }
        });
        collectShares(gradient);
        if (architecture_.pooled()) {
            multiply(factor(embeddingGradient).transposed(), factor(outputs_.back().topRows(batch.size())),
                     gradient.readout());
        }
    }

private:
    template <typename Work>
    void forEachSubject(const Batch& batch, const Work& work) {
        const int count = static_cast<int>(shares_.size());
        parallelFor(count, [&](int number) {
            Share& share = shares_[number];
            for (int index = batch.size() * number / count; index < batch.size() * (number + 1) / count; ++index) {
                job_.throwIfCancelled();
                unpackEdges(batch.edges.row(batch.subjects[index]), share.input);
                work(share, index);
            }
        });
    }

    void collectShares(Weights& gradient) {
        for (std::size_t tensor = Weights::kFirstLayer; tensor < gradient.tensors.size(); ++tensor) {
            gradient.tensors[tensor].setZero();
            for (Share& share : shares_) {
                gradient.tensors[tensor] += share.gradient.tensors[tensor];
                share.gradient.tensors[tensor].setZero();
            }
        }
    }

    Eigen::Map<Matrix> outputOf(int layer, int index) {
        return unflattened(outputs_[layer], index, architecture_.regions);
    }

    MatrixView inputOf(const Share& share, int layer, int index) {
        return layer == 0 ? MatrixView(share.input) : MatrixView(outputOf(layer - 1, index));
    }

    Architecture architecture_;
    Job job_;
    std::vector<Share> shares_;
    std::vector<Matrix> outputs_;  ///< For each layer, subjects x (regions features).
    Matrix pooled_;
};

}  // namespace

std::unique_ptr<Encoder> layeredEncoder(const Architecture& architecture, const ChebyshevFilter& filter,
                                        const Job& job) {
    return std::make_unique<LayeredEncoder>(architecture, filter, job);
}

}  // namespace cohortex
