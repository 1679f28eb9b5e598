#include "engine/graph/group_graph.h"

#include "engine/core/linear_algebra.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace cohortex {
namespace {

constexpr float kNeverChosen = -std::numeric_limits<float>::infinity();

std::vector<std::vector<int>> neighbourLists(const Matrix& adjacency) {
    std::vector<std::vector<int>> lists(adjacency.rows());
    for (int region = 0; region < adjacency.rows(); ++region) {
        for (int other = 0; other < adjacency.cols(); ++other) {
            if (adjacency(region, other) > 0) {
                lists[region].push_back(other);
            }
        }
    }
    return lists;
}

}  // namespace

int edgeCount(const Matrix& adjacency) {
    return static_cast<int>((adjacency.array() > 0).count() / 2);
}

Matrix nearestNeighbourGraph(const Matrix& affinity, int neighbours) {
    Matrix adjacency = Matrix::Zero(affinity.rows(), affinity.cols());
    std::vector<int> candidates;
    for (int region = 0; region < affinity.rows(); ++region) {
        candidates.clear();
        for (int other = 0; other < affinity.cols(); ++other) {
            if (other != region && std::isfinite(affinity(region, other))) {
                candidates.push_back(other);
            }
        }
        std::ranges::stable_sort(candidates, std::greater(), [&](int other) { return affinity(region, other); });
        candidates.resize(std::min<std::size_t>(candidates.size(), neighbours));
        for (const int other : candidates) {
            adjacency(region, other) = adjacency(other, region) = 1;
        }
    }
    return adjacency;
}

Matrix spatialGraph(const Matrix& positions, int neighbours) {
    Matrix distances(positions.rows(), positions.rows());
    for (int region = 0; region < positions.rows(); ++region) {
        distances.col(region) = (positions.rowwise() - positions.row(region)).rowwise().norm();
    }
    const Matrix links = nearestNeighbourGraph(-distances, neighbours);
    // The Gaussian's width is the mean length of the links.
    const float width = std::max(links.cwiseProduct(distances).sum() / links.sum(), 1e-6F);
    return links.array() * (-0.5F * (distances.array() / width).square()).exp();
}

Matrix coVisitCounts(const Matrix& adjacency, const WalkOptions& options, const Random& random) {
    const auto neighbours = neighbourLists(adjacency);
    Matrix counts = Matrix::Zero(adjacency.rows(), adjacency.cols());
    std::vector<int> walk(options.length);
    for (int start = 0; start < adjacency.rows(); ++start) {
        Random steps = random.derive("start", start);
        for (int repeat = 0; repeat < options.walks && !neighbours[start].empty(); ++repeat) {
            walk[0] = start;
            for (int step = 1; step < options.length; ++step) {
                const std::vector<int>& choices = neighbours[walk[step - 1]];
                walk[step] = choices[steps.below(static_cast<int>(choices.size()))];
                for (int earlier = std::max(0, step - options.window); earlier < step; ++earlier) {
                    ++counts(walk[step], walk[earlier]);
                }
            }
        }
    }
    counts.diagonal().setZero();
    return counts + counts.transpose();
}

GroupGraph higherOrderGraph(const Matrix& base, int neighbours, const WalkOptions& options, const Random& random) {
    return withWalkEdges(base, coVisitCounts(base, options, random), neighbours, options.edges);
}

Matrix expectedCoVisits(const Matrix& adjacency, const WalkOptions& options) {
    const Eigen::Index regions = adjacency.rows();
    Matrix steps = (adjacency.array() > 0).cast<float>();
    for (auto row : steps.rowwise()) {
        row /= std::max(row.sum(), 1.0F);
    }
    // Row t: how often the walks have stood on each region up to step t.
    Matrix visits(options.length, regions);
    Matrix standing = Matrix::Constant(1, regions, options.walks);
    visits.row(0) = standing;
    for (int step = 1; step < options.length; ++step) {
        standing = product(standing, steps);
        visits.row(step) = visits.row(step - 1) + standing;
    }
    Matrix counts = Matrix::Zero(regions, regions);
    Matrix leaps = steps;
    for (int gap = 1; gap <= std::min(options.window, options.length - 1); ++gap) {
        if (gap > 1) {
            leaps = product(leaps, steps);
        }
        counts += visits.row(options.length - 1 - gap).asDiagonal() * leaps;
    }
    counts.diagonal().setZero();
    return counts + counts.transpose();
}

Matrix smoothingFilter(const Matrix& adjacency, int order, float step) {
    Matrix filter = Matrix::Identity(adjacency.rows(), adjacency.cols());
    const Matrix once = filter - step * normalisedLaplacian(adjacency);
    for (int power = 1; power < order; ++power) {
        filter = product(filter, once);
    }
    return filter;
}

GroupGraph withWalkEdges(const Matrix& base, Matrix coVisits, int neighbours, WalkEdges edges) {
    if (edges == WalkEdges::New) {
        coVisits = (base.array() > 0).select(0, coVisits);
    }
    const Matrix chosen = nearestNeighbourGraph((coVisits.array() > 0).select(coVisits, kNeverChosen), neighbours);
    return {base, (base.array() > 0).select(0, chosen)};
}

Matrix normalisedLaplacian(const Matrix& adjacency) {
    const Eigen::VectorXf scale =
        adjacency.rowwise().sum().unaryExpr([](float degree) { return degree > 0 ? 1 / std::sqrt(degree) : 0.0F; });
    Matrix laplacian = -(scale.asDiagonal() * adjacency * scale.asDiagonal());
    laplacian.diagonal().array() += 1;
    return laplacian;
}

Matrix scaledLaplacian(const Matrix& adjacency) {
    Matrix laplacian = normalisedLaplacian(adjacency);
    laplacian *= 2 / leadingSpectrum(laplacian, 1).values[0];
    laplacian.diagonal().array() -= 1;
    return laplacian;
}

}  // namespace cohortex
