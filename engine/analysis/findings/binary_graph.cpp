#include "engine/analysis/findings/binary_graph.h"

#include "engine/core/error.h"
#include "engine/core/linear_algebra.h"

#include <igraph.h>
#include <mutex>

namespace cohortex {
namespace {

void requireIgraph(igraph_error_t status) {
    if (status != IGRAPH_SUCCESS) {
        throw Error("The graph measures could not be computed: {}.", igraph_strerror(status));
    }
}

template <typename Object, auto Destroy>
class IgraphObject {
public:
    template <typename Create, typename... Arguments>
    explicit IgraphObject(Create create, Arguments... arguments) {
        requireIgraph(create(&object_, arguments...));
    }
    IgraphObject(const IgraphObject&) = delete;
    IgraphObject& operator=(const IgraphObject&) = delete;
    ~IgraphObject() { Destroy(&object_); }

    Object* get() { return &object_; }

private:
    Object object_{};
};

using IgraphIntegers = IgraphObject<igraph_vector_int_t, igraph_vector_int_destroy>;

}  // namespace

BinaryGraph::BinaryGraph(int nodes, std::span<const RegionPair> edges, const Job& job)
    : adjacency_(Matrix::Zero(nodes, nodes)) {
    for (const auto& [first, second] : edges) {
        adjacency_(first, second) = adjacency_(second, first) = 1;
    }
    distances_ = adjacency_;
    pathCounts_ = adjacency_ + Matrix::Identity(nodes, nodes);
    Matrix walks = rowProducts(adjacency_);
    const Eigen::ArrayXd degrees = walks.diagonal().cast<double>();
    const Eigen::ArrayXd closed = walks.cwiseProduct(adjacency_).rowwise().sum().cast<double>();
    clustering_ = closed / (degrees * (degrees - 1)).max(1);
    for (int distance = 2;; ++distance) {
        job.throwIfCancelled();
        // The counts are whole numbers, so the lesser of one and a count says whether there is any.
        const Matrix shortest = walks.array() * (1 - pathCounts_.array().min(1));
        if (shortest.maxCoeff() == 0) {
            return;
        }
        pathCounts_ += shortest;
        distances_ += static_cast<float>(distance) * shortest.cwiseMin(1);
        if (pathCounts_.minCoeff() > 0) {
            return;
        }
        walks = product(shortest, adjacency_);
    }
}

Eigen::VectorXd BinaryGraph::betweenness(const Job& job) const {
    const auto at = [&](int distance) {
        return (1 - (distances_.array() - static_cast<float>(distance)).abs()).max(0);
    };
    Matrix dependencies = Matrix::Zero(adjacency_.rows(), adjacency_.cols());
    for (int distance = static_cast<int>(distances_.maxCoeff()); distance >= 2; --distance) {
        job.throwIfCancelled();
        const Matrix shares = at(distance) * (1 + dependencies.array()) / pathCounts_.array().max(1);
        dependencies.array() += at(distance - 1) * pathCounts_.array() * product(shares, adjacency_).array();
    }
    return dependencies.cast<double>().colwise().sum().transpose() / 2;
}

GraphModules louvainModules(int nodes, std::span<const RegionPair> edges, const Job& job) {
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    job.throwIfCancelled();
    igraph_set_error_handler(igraph_error_handler_ignore);
    requireIgraph(igraph_rng_seed(igraph_rng_default(), 1));

    IgraphIntegers ends(igraph_vector_int_init, 2 * std::ssize(edges));
    for (igraph_integer_t* end = VECTOR(*ends.get()); const RegionPair& edge : edges) {
        end = std::copy(edge.begin(), edge.end(), end);
    }
    IgraphObject<igraph_t, igraph_destroy> graph(igraph_create, ends.get(), nodes, false);
    IgraphIntegers modules(igraph_vector_int_init, 0);
    requireIgraph(igraph_community_multilevel(graph.get(), nullptr, 1, modules.get(), nullptr, nullptr));
    GraphModules found;
    found.ofNode.assign(VECTOR(*modules.get()), VECTOR(*modules.get()) + nodes);
    requireIgraph(igraph_modularity(graph.get(), modules.get(), nullptr, 1, false, &found.modularity));
    return found;
}

}  // namespace cohortex
