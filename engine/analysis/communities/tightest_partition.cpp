#include "engine/analysis/communities/tightest_partition.h"

#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include "engine/core/random.h"

#include <algorithm>
#include <numeric>

namespace cohortex {
namespace {

/// K-means maximises the sum over communities of their members' products with one another, divided by their number.
class HartiganSearch {
public:
    /// Each row starts with the nearest of `count` random ones.
    HartiganSearch(const Eigen::MatrixXd& products, int count, Random random)
        : products_(products), partition_(products.rows()), pulls_(Eigen::MatrixXd::Zero(products.rows(), count)),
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
        for (int row = 0; row < std::ssize(partition_); ++row) {
            const int home = partition_[row];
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

    const Partition& partition() const { return partition_; }

private:
    void join(int row, int community) {
        partition_[row] = community;
        inner_[community] += 2 * pulls_(row, community) + products_(row, row);
        pulls_.col(community) += products_.col(row);
        ++sizes_[community];
    }

    void leave(int row) {
        const int community = partition_[row];
        pulls_.col(community) -= products_.col(row);
        inner_[community] -= 2 * pulls_(row, community) + products_(row, row);
        --sizes_[community];
    }

    const Eigen::MatrixXd& products_;
    Partition partition_;
    Eigen::MatrixXd pulls_;  ///< Rows x communities: the sum of a row's products with the members.
    std::vector<double> inner_;
    std::vector<int> sizes_;
};

}  // namespace

Partition tightestPartition(const Matrix& embedding, int count, std::uint64_t seed) {
    constexpr int kMostSweeps = 200;
    const Eigen::MatrixXd products = rowProducts(embedding, embedding).cast<double>();
    std::vector<std::pair<double, Partition>> found(100 * static_cast<std::size_t>(count));
    parallelFor(std::ssize(found), [&](int start) {
        HartiganSearch search(products, count, Random(seed).derive("template", start));
        for (int sweeps = 0; sweeps < kMostSweeps && search.sweep();) {
            ++sweeps;
        }
        found[start] = {search.tightness(), search.partition()};
    });
    return std::ranges::max(found).second;
}

}  // namespace cohortex
