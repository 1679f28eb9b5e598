#include "engine/core/kmeans.h"

#include "engine/core/error.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"

#include <algorithm>
#include <limits>

namespace cohortex {
namespace {

constexpr int kMaxLloydSteps = 100;

/// k-means++: each further centre is a point, drawn in proportion to its squared distance from the nearest centre.
Matrix spreadCentres(const Matrix& points, int clusters, Random& random) {
    const int count = static_cast<int>(points.rows());
    Matrix centres(clusters, points.cols());
    Eigen::VectorXf nearest = Eigen::VectorXf::Constant(count, std::numeric_limits<float>::max());
    centres.row(0) = points.row(random.below(count));
    for (int cluster = 1; cluster < clusters; ++cluster) {
        nearest = nearest.cwiseMin((points.rowwise() - centres.row(cluster - 1)).rowwise().squaredNorm());
        double remaining = random.uniform() * nearest.sum();
        int chosen = 0;
        while (chosen < count - 1 && remaining >= nearest[chosen]) {
            remaining -= nearest[chosen++];
        }
        centres.row(cluster) = points.row(chosen);
    }
    return centres;
}

std::vector<int> clusterSizes(const std::vector<int>& labels, int clusters) {
    std::vector<int> sizes(clusters);
    for (const int label : labels) {
        ++sizes[label];
    }
    return sizes;
}

/// Gives each empty cluster the farthest point that another cluster can spare.
void fillEmptyClusters(std::vector<int>& labels, const Eigen::VectorXf& distances, int clusters) {
    std::vector<int> sizes = clusterSizes(labels, clusters);
    for (int cluster = 0; cluster < clusters; ++cluster) {
        if (sizes[cluster] > 0) {
            continue;
        }
        int farthest = -1;
        for (int point = 0; point < labels.size(); ++point) {
            if (sizes[labels[point]] > 1 && (farthest < 0 || distances[point] > distances[farthest])) {
                farthest = point;
            }
        }
        --sizes[labels[farthest]];
        labels[farthest] = cluster;
        sizes[cluster] = 1;
    }
}

std::vector<int> nearestCentres(const Matrix& points, const Eigen::VectorXf& squaredNorms, const Matrix& centres) {
    Matrix offsets = -2 * rowProducts(points, centres);
    offsets.rowwise() += RowVector(centres.rowwise().squaredNorm().transpose());
    std::vector<int> labels(points.rows());
    Eigen::VectorXf distances(points.rows());
    for (int point = 0; point < points.rows(); ++point) {
        distances[point] = squaredNorms[point] + offsets.row(point).minCoeff(&labels[point]);
    }
    fillEmptyClusters(labels, distances, static_cast<int>(centres.rows()));
    return labels;
}

Matrix clusterCentres(const Matrix& points, const std::vector<int>& labels, int clusters) {
    const std::vector<int> sizes = clusterSizes(labels, clusters);
    Matrix centres = Matrix::Zero(clusters, points.cols());
    for (int point = 0; point < points.rows(); ++point) {
        centres.row(labels[point]) += points.row(point) * (1.0F / sizes[labels[point]]);
    }
    return centres;
}

Clustering lloyd(const Matrix& points, Matrix centres) {
    const int clusters = static_cast<int>(centres.rows());
    const Eigen::VectorXf squaredNorms = points.rowwise().squaredNorm();
    Clustering result{.centres = std::move(centres)};
    for (int step = 0; step < kMaxLloydSteps; ++step) {
        std::vector<int> labels = nearestCentres(points, squaredNorms, result.centres);
        if (labels == result.labels) {
            break;
        }
        result.labels = std::move(labels);
        result.centres = clusterCentres(points, result.labels, clusters);
    }
    for (int point = 0; point < points.rows(); ++point) {
        result.inertia += (points.row(point) - result.centres.row(result.labels[point])).squaredNorm();
    }
    return result;
}

Clustering largestFirst(const Clustering& clustering) {
    const int clusters = static_cast<int>(clustering.centres.rows());
    const std::vector<int> sizes = clusterSizes(clustering.labels, clusters);
    std::vector<int> order = indicesBelow(clusters);
    std::ranges::stable_sort(order, [&](int a, int b) { return sizes[a] > sizes[b]; });
    Clustering sorted = clustering;
    for (int rank = 0; rank < clusters; ++rank) {
        sorted.centres.row(rank) = clustering.centres.row(order[rank]);
    }
    for (int& label : sorted.labels) {
        label = static_cast<int>(std::ranges::find(order, label) - order.begin());
    }
    return sorted;
}

}  // namespace

Clustering kMeans(const MatrixView& points, int clusters, const Random& random, int restarts) {
    if (clusters < 1 || points.rows() < clusters) {
        throw Error("{} items cannot be divided into {} clusters.", points.rows(), clusters);
    }
    // Distances come from dot products, which lose precision far from the origin.
    const RowVector mean = points.colwise().mean();
    const Matrix centred = points.rowwise() - mean;
    Clustering best;
    for (int restart = 0; restart < restarts; ++restart) {
        Random stream = random.derive("k-means start", restart);
        Clustering candidate = lloyd(centred, spreadCentres(centred, clusters, stream));
        if (restart == 0 || candidate.inertia < best.inertia) {
            best = std::move(candidate);
        }
    }
    best.centres.rowwise() += mean;
    return largestFirst(best);
}

std::vector<int> kMeansFrom(const Matrix& points, const std::vector<int>& start, int clusters) {
    return lloyd(points, clusterCentres(points, start, clusters)).labels;
}

}  // namespace cohortex
