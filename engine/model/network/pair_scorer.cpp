#include "engine/model/network/pair_scorer.h"

#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include "engine/model/network/encoder.h"

namespace cohortex {
namespace {

constexpr int kRegionsPerTask = 4;

/// Calls work(first, count) for consecutive blocks of 0 ... total - 1.
template <typename Work>
void forEachBlock(Eigen::Index total, int size, const Work& work) {
    parallelFor(static_cast<int>((total + size - 1) / size), [&](int block) {
        work(block * size, static_cast<int>(std::min<Eigen::Index>(size, total - block * size)));
    });
}

auto sameSiteBefore(std::span<const int> sites, int row) {
    return (Eigen::RowVectorXi::Map(sites.data(), row).array() == sites[row]).cast<float>();
}

}  // namespace

Comparison networkComparison(const Architecture& architecture, const Weights& weights) {
    Comparison comparison{Matrix::Ones(1, architecture.embeddingSize()), weights.constants()(kOffset),
                          architecture.siteInput ? weights.constants()(kSiteWeight) : 0};
    if (!architecture.pooled()) {
        unflattened(comparison.weights, 0, architecture.regions).colwise() = weights.readout().row(0).transpose();
    }
    return comparison;
}

MutableMatrixView PairScorer::forward(const Weights& weights, const MatrixView& embeddings,
                                      std::span<const int> sites) {
    auto adjusted = leadingRows(adjusted_, embeddings.rows(), embeddings.cols());
    auto scores = leadingRows(scores_, embeddings.rows(), embeddings.rows());
    if (architecture_.pooled()) {
        for (int column = 0; column < embeddings.cols(); ++column) {
            const float shift = weights.constants()(kFirstShift + column) - embeddings.col(column).mean();
            adjusted.col(column) = embeddings.col(column).array() + shift;
        }
        multiply(factor(adjusted), factor(adjusted).transposed(), scores);
    } else {
        scoreRegions(weights, embeddings);
    }
    for (int row = 0; row < scores.rows(); ++row) {
        scores.row(row).head(row).array() += weights.constants()(kOffset);
        if (architecture_.siteInput) {
            scores.row(row).head(row).array() += weights.constants()(kSiteWeight) * sameSiteBefore(sites, row);
        }
    }
    return scores;
}

void PairScorer::scoreRegions(const Weights& weights, const MatrixView& embeddings) {
    const int features = architecture_.features;
    // A wider block reads the embeddings less often, but the threads need several to share.
    const int subjectsPerTask = 32 * std::clamp(static_cast<int>(embeddings.rows()) / 200, 1, 4);
    forEachBlock(embeddings.rows(), subjectsPerTask, [&](int first, int count) {
        for (int subject = first; subject < first + count; ++subject) {
            for (int region = 0; region < architecture_.regions; ++region) {
                adjusted_.row(subject).segment(region * features, features) =
                    weights.readout()(region) * embeddings.row(subject).segment(region * features, features);
            }
        }
        // The scores are symmetric, so what lies above the diagonal is left out.
        const Eigen::Index below = embeddings.rows() - first;
        multiplyLowerHalf(factor(embeddings.bottomRows(below)), factor(adjusted_.middleRows(first, count)).transposed(),
                          scores_.block(first, first, below, count), Write::Replace);
    });
}

MatrixView PairScorer::backward(const Weights& weights, const MatrixView& embeddings, std::span<const int> sites,
                                Weights& gradient) {
    const auto derivatives = scores_.topLeftCorner(embeddings.rows(), embeddings.rows());
    auto result = leadingRows(embeddingGradient_, embeddings.rows(), embeddings.cols());
    gradient.constants().setZero();
    for (int row = 0; row < derivatives.rows(); ++row) {
        gradient.constants()(kOffset) += derivatives.row(row).head(row).sum();
        if (architecture_.siteInput) {
            gradient.constants()(kSiteWeight) +=
                (derivatives.row(row).head(row).array() * sameSiteBefore(sites, row)).sum();
        }
    }
    if (!architecture_.pooled()) {
        regionGradients(weights, embeddings, gradient);
        return result;
    }
    multiply(factor(derivatives), factor(adjusted_.topRows(embeddings.rows())), result);
    for (int column = 0; column < result.cols(); ++column) {
        gradient.constants()(kFirstShift + column) = result.col(column).sum();
        result.col(column).array() -= result.col(column).mean();
    }
    return result;
}

void PairScorer::regionGradients(const Weights& weights, const MatrixView& embeddings, Weights& gradient) {
    const Eigen::Index subjects = embeddings.rows();
    const int features = architecture_.features;
    forEachBlock(architecture_.regions, kRegionsPerTask, [&](int first, int count) {
        multiply(factor(scores_.topLeftCorner(subjects, subjects)),
                 factor(embeddings.middleCols(first * features, count * features)),
                 embeddingGradient_.block(0, first * features, subjects, count * features));
        for (int region = first; region < first + count; ++region) {
            auto part = embeddingGradient_.block(0, region * features, subjects, features);
            float sum = 0;
            for (int subject = 0; subject < subjects; ++subject) {
                sum += part.row(subject).dot(embeddings.row(subject).segment(region * features, features));
            }
            gradient.readout()(region) = sum / 2;  // Each pair stands on both sides of the diagonal.
            part *= weights.readout()(region);
        }
    });
}

}  // namespace cohortex
