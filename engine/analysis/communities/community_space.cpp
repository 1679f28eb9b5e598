#include "engine/analysis/communities/community_space.h"

#include "engine/cohort/connectivity.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/parallel.h"

#include <algorithm>

namespace cohortex {
namespace {

/// Works in blocks, so that few embeddings are in memory and their sum does not depend on the threads.
Matrix meanEmbedding(const Model& model, const std::vector<Observation>& observations, const Job& job) {
    constexpr int kBlock = 16;
    const int count = static_cast<int>(observations.size());
    Matrix sum;
    for (int first = 0; first < count; first += kBlock) {
        job.report("Embedding regions", first, count);
        std::vector<Matrix> block(std::min(kBlock, count - first));
        parallelFor(static_cast<int>(block.size()),
                    [&](int index) { block[index] = communityEmbedding(model, observations[first + index]); });
        for (const Matrix& embedding : block) {
            sum = sum.size() == 0 ? embedding : Matrix(sum + embedding);
        }
    }
    return sum / count;
}

Matrix centredRegions(const Matrix& embedding) {
    return embedding.rowwise() - RowVector(embedding.colwise().mean());
}

}  // namespace

CommunitySpace makeCommunitySpace(const CohortPtr& cohort, const RosterPtr& roster, std::uint64_t seed, Refit fit,
                                  const Job& job) {
    CommunitySpace space{cohort, roster, seed, std::move(fit)};
    std::vector<std::vector<Observation>> groups(cohort->groupCount());
    for (const Subject& subject : cohort->subjects) {
        groups[subject.group].push_back(subject.observation);
    }
    Matrix sum;
    for (const auto& observations : groups) {
        space.groupConnectivity.push_back(meanConnectivity(observations));
        const Matrix& mean = space.groupEmbeddings.emplace_back(meanEmbedding(*space.fit.model, observations, job));
        sum = sum.size() == 0 ? mean : Matrix(sum + mean);
    }
    space.axes = principalAxes(sum);
    return space;
}

Matrix communityEmbedding(const Model& model, const Observation& observation) {
    Matrix embedding = model.regionEmbedding(observation);
    // Fewer features have no pattern left once their mean and scale are gone.
    if (embedding.cols() >= 3) {
        for (auto region : embedding.rowwise()) {
            region.array() -= region.mean();
            region.normalize();
        }
    }
    return embedding;
}

Matrix principalAxes(const Matrix& embedding) {
    const Matrix centred = centredRegions(embedding);
    const Eigen::Index found = std::min<Eigen::Index>(3, embedding.cols());
    Matrix axes = Matrix::Zero(3, embedding.cols());
    axes.topRows(found) = symmetricSpectrum(columnProducts(centred, centred)).vectors.topRows(found);
    return axes;
}

Matrix embeddingPositions(const Matrix& embedding, const Matrix& axes) {
    return rowProducts(centredRegions(embedding), axes);
}

}  // namespace cohortex
