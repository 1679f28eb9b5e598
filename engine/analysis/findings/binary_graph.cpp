#include "engine/analysis/findings/binary_graph.h"

#include "engine/core/error.h"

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

using IgraphReals = IgraphObject<igraph_vector_t, igraph_vector_destroy>;
using IgraphIntegers = IgraphObject<igraph_vector_int_t, igraph_vector_int_destroy>;

}  // namespace

GraphTopology topologyOf(int nodes, std::span<const RegionPair> edges) {
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    igraph_set_error_handler(igraph_error_handler_ignore);
    requireIgraph(igraph_rng_seed(igraph_rng_default(), 1));

    IgraphIntegers ends(igraph_vector_int_init, 2 * std::ssize(edges));
    for (igraph_integer_t* end = VECTOR(*ends.get()); const RegionPair& edge : edges) {
        end = std::copy(edge.begin(), edge.end(), end);
    }
    IgraphObject<igraph_t, igraph_destroy> graph(igraph_create, ends.get(), nodes, false);
    IgraphReals reals(igraph_vector_init, 0);
    const auto taken = [&] { return std::vector(VECTOR(*reals.get()), VECTOR(*reals.get()) + nodes); };

    GraphTopology topology;
    requireIgraph(
        igraph_transitivity_local_undirected(graph.get(), reals.get(), igraph_vss_all(), IGRAPH_TRANSITIVITY_ZERO));
    topology.clustering = taken();
    requireIgraph(igraph_betweenness(graph.get(), reals.get(), igraph_vss_all(), false, nullptr));
    topology.betweenness = taken();

    IgraphObject<igraph_matrix_t, igraph_matrix_destroy> distances(igraph_matrix_init, 0, 0);
    requireIgraph(igraph_distances(graph.get(), distances.get(), igraph_vss_all(), igraph_vss_all(), IGRAPH_ALL));
    topology.distances = Eigen::MatrixXd::Map(&MATRIX(*distances.get(), 0, 0), nodes, nodes);

    IgraphIntegers modules(igraph_vector_int_init, 0);
    requireIgraph(igraph_community_multilevel(graph.get(), nullptr, 1, modules.get(), nullptr, nullptr));
    topology.modules.assign(VECTOR(*modules.get()), VECTOR(*modules.get()) + nodes);
    requireIgraph(igraph_modularity(graph.get(), modules.get(), nullptr, 1, false, &topology.modularity));
    return topology;
}

}  // namespace cohortex
