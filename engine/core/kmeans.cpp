#include "engine/core/kmeans.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

namespace cohortex {
namespace {

constexpr int kMaxLloydSteps = 100;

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

std::vector<int> nearestCentres(const Matrix& points, const Matrix& centres) {
    Matrix offsets = -2 * rowProducts(points, centres);
    offsets.rowwise() += RowVector(centres.rowwise().squaredNorm().transpose());
    std::vector<int> labels(points.rows());
    Eigen::VectorXf distances(points.rows());
    for (int point = 0; point < points.rows(); ++point) {
        distances[point] = points.row(point).squaredNorm() + offsets.row(point).minCoeff(&labels[point]);
    }
    fillEmptyClusters(labels, distances, static_cast<int>(centres.rows()));
    return labels;
}

/// K-means maximises the sum over clusters of their members' products with one another, divided by their number.
class HartiganSearch {
public:
    /// Each row starts with the nearest of `count` random ones.
    HartiganSearch(const Eigen::MatrixXd& products, int count, Random random)
        : products_(products), labels_(products.rows()), pulls_(Eigen::MatrixXd::Zero(products.rows(), count)),
          inner_(count), sizes_(count) {
        std::vector<int> rows = indicesBelow(products.rows());
        random.shuffle(rows);
        for (int rank = 0; rank < std::ssize(rows); ++rank) {
            const auto founders = std::span(rows).first(count);
            const auto nearest = std::ranges::min_element(founders, {}, [&](int founder) {
                return products(founder, founder) - 2 * products(founder, rows[rank]);
            });
            join(rows[rank], rank < count ? rank : static_cast<int>(nearest - founders.begin()));
        }
    }

    /// Returns whether any row has moved.
    bool sweep() {
        constexpr double kLeastGain = 1e-9;
        bool moved = false;
        for (int row = 0; row < std::ssize(labels_); ++row) {
            const int home = labels_[row];
            if (sizes_[home] < 2) {
                continue;
            }
            const double own = products_(row, row);
            double most =
                inner_[home] / sizes_[home] - (inner_[home] - 2 * pulls_(row, home) + own) / (sizes_[home] - 1);
            int best = home;
            for (int other = 0; other < std::ssize(sizes_); ++other) {
                const double gain = (inner_[other] + 2 * pulls_(row, other) + own) / (sizes_[other] + 1) -
                                    inner_[other] / sizes_[other];
                if (other != home && gain > most + kLeastGain) {
                    most = gain;
                    best = other;
                }
            }
            if (best != home) {
                leave(row);
                join(row, best);
                moved = true;
            }
        }
        return moved;
    }

    double tightness() const {
        return std::inner_product(inner_.begin(), inner_.end(), sizes_.begin(), 0.0, std::plus(), std::divides());
    }

    const std::vector<int>& labels() const { return labels_; }

private:
    void join(int row, int cluster) {
        labels_[row] = cluster;
        inner_[cluster] += 2 * pulls_(row, cluster) + products_(row, row);
        pulls_.col(cluster) += products_.col(row);
        ++sizes_[cluster];
    }

    void leave(int row) {
        const int cluster = labels_[row];
        pulls_.col(cluster) -= products_.col(row);
        inner_[cluster] -= 2 * pulls_(row, cluster) + products_(row, row);
        --sizes_[cluster];
    }

    const Eigen::MatrixXd& products_;
    std::vector<int> labels_;
    Eigen::MatrixXd pulls_;  ///< Rows x clusters: the sum of a row's products with the members.
    std::vector<double> inner_;
    std::vector<int> sizes_;
};

}  // namespace

Matrix clusterCentres(const Matrix& points, const std::vector<int>& labels, int clusters) {
    const std::vector<int> sizes = clusterSizes(labels, clusters);
    Matrix centres = Matrix::Zero(clusters, points.cols());
    for (int point = 0; point < points.rows(); ++point) {
        centres.row(labels[point]) += points.row(point) * (1.0F / sizes[labels[point]]);
    }
    return centres;
}

std::vector<int> kMeans(const Matrix& points, int clusters, const Random& random, const Job& job) {
    constexpr int kStartsPerCluster = 100;
    constexpr int kMostSweeps = 200;
    if (clusters < 1 || points.rows() < clusters) {
        throw Error("{} items cannot be divided into {} clusters.", points.rows(), clusters);
    }
    // The search holds the products of every two points, so of very many it takes an even sample.
    const Matrix sample = points(evenSample(indicesBelow(points.rows()), kMaxRegions), Eigen::all);
    const Matrix centred = sample.rowwise() - sample.colwise().mean();
    const Eigen::MatrixXd products = rowProducts(centred, centred).cast<double>();
    std::vector<std::pair<double, std::vector<int>>> found(kStartsPerCluster * clusters);
    parallelFor(std::ssize(found), [&](int start) {
        job.throwIfCancelled();
        HartiganSearch search(products, clusters, random.derive("template", start));
        for (int sweeps = 0; sweeps < kMostSweeps && search.sweep();) {
            ++sweeps;
        }
        found[start] = {search.tightness(), search.labels()};
    });
    std::vector<int> labels = std::ranges::max(found).second;
    if (sample.rows() == points.rows()) {
        return labels;
    }
    return kMeansFrom(points, nearestCentres(points, clusterCentres(sample, labels, clusters)), clusters);
}

std::vector<int> kMeansFrom(const Matrix& points, std::vector<int> labels, int clusters) {
    for (int step = 0; step < kMaxLloydSteps; ++step) {
        const std::vector<int> before =
            std::exchange(labels, nearestCentres(points, clusterCentres(points, labels, clusters)));
        if (labels == before) {
            break;
        }
    }
    return labels;
}

}  // namespace cohortex
