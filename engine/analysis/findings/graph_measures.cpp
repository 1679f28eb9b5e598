#include "engine/analysis/findings/graph_measures.h"

#include "engine/analysis/findings/binary_graph.h"
#include "engine/cohort/visits.h"
#include "engine/core/limits.h"
#include "engine/core/lists.h"
#include "engine/core/memo.h"
#include "engine/core/random.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace cohortex {
namespace {

constexpr int kRandomGraphs = 10;

int graphColumn(GraphMeasure measure, int region, int regions) {
    const int index = static_cast<int>(measure);
    return region == kWholeBrain ? index : kWholeBrainMeasures + index * regions + region;
}

/// Over the pairs that a path joins.
double meanDistance(const MatrixView& distances) {
    return distances.rowwise().sum().cast<double>().sum() / distances.cwiseMin(1).rowwise().sum().cast<double>().sum();
}

/// Clustering over path length in random graphs of this size, as Humphries and Gurney (2008) compare with.
double randomGraphRatio(int nodes, int edges, const Job& job) {
    std::vector<RegionPair> pairs = regionPairs(nodes);
    Random random = Random(1).derive("random graphs");
    double clustering = 0;
    double distance = 0;
    for (int draw = 0; draw < kRandomGraphs; ++draw) {
        random.shuffle(pairs);
        const BinaryGraph graph(nodes, std::span(pairs).first(edges), job);
        clustering += graph.clustering().mean();
        distance += meanDistance(graph.distances());
    }
    return clustering > 0 ? clustering / distance : kUnknown;
}

/// Nodes x kRegionalMeasures.
Eigen::MatrixXd nodeMeasures(const Matrix& weights, std::span<const RegionPair> edges, const BinaryGraph& graph,
                             const std::vector<int>& modules, const Job& job) {
    const Eigen::Index nodes = weights.rows();
    const Eigen::VectorXd betweenness = graph.betweenness(job);
    Eigen::VectorXd strength = Eigen::VectorXd::Zero(nodes);
    Eigen::MatrixXd towardsModules = Eigen::MatrixXd::Zero(nodes, std::ranges::max(modules) + 1);
    for (const auto& [first, second] : edges) {
        strength[first] += weights(first, second);
        strength[second] += weights(first, second);
        ++towardsModules(first, modules[second]);
        ++towardsModules(second, modules[first]);
    }
    Eigen::MatrixXd measures(nodes, kRegionalMeasures);
    for (int node = 0; node < nodes; ++node) {
        const auto distances = graph.distances().row(node);
        const double degree = towardsModules.row(node).sum();
        measures.row(node) << strength[node], graph.clustering()[node],
            (distances.array() > 0).select(distances.array().cast<double>().inverse(), 0).sum() / (nodes - 1.0),
            meanDistance(distances), betweenness[node] / ((nodes - 1.0) * (nodes - 2.0) / 2),
            degree > 0 ? 1 - towardsModules.row(node).squaredNorm() / (degree * degree) : 0;
    }
    return measures;
}

/// Up to `count` of the positive connections. Equal ones keep their order in the matrix.
std::vector<RegionPair> strongestFirst(const Matrix& weights, std::size_t count) {
    std::vector<std::pair<float, RegionPair>> ranked;
    for (const RegionPair& pair : regionPairs(static_cast<int>(weights.rows()))) {
        if (const float weight = weights(pair[0], pair[1]); weight > 0) {
            ranked.emplace_back(-weight, pair);
        }
    }
    count = std::min(count, ranked.size());
    std::ranges::nth_element(ranked, ranked.begin() + count);
    ranked.resize(count);
    std::ranges::sort(ranked);
    return convertAll(ranked, [](const auto& one) { return one.second; });
}

void measureScan(const Matrix& connectivity, Memo& randomGraphs, Eigen::Ref<RowVector> out, const Job& job) {
    const int regions = static_cast<int>(connectivity.rows());
    std::vector<int> present;
    for (int region = 0; region < regions; ++region) {
        if (connectivity.row(region).array().isNaN().count() < regions - 1) {
            present.push_back(region);
        }
    }
    const int nodes = static_cast<int>(present.size());
    const Matrix weights = connectivity(present, present);
    const double possible = nodes * (nodes - 1.0) / 2;
    const std::vector<RegionPair> pairs = strongestFirst(weights, std::lround(kGraphDensities.back() * possible));

    for (int density = 0; density < kGraphDensities.size(); ++density) {
        const int kept = std::min<int>(std::lround(kGraphDensities.at(density) * possible), pairs.size());
        if (nodes < 3 || kept == 0) {
            continue;
        }
        const auto edges = std::span(pairs).first(kept);
        const BinaryGraph graph(nodes, edges, job);
        const GraphModules modules = louvainModules(nodes, edges, job);
        const Eigen::MatrixXd measures = nodeMeasures(weights, edges, graph, modules.ofNode, job);
        const auto put = [&](GraphMeasure measure, int region, double value) {
            out[density * GraphValues::widthFor(regions) + graphColumn(measure, region, regions)] = value;
        };
        for (int measure = 0; measure < kRegionalMeasures; ++measure) {
            put(static_cast<GraphMeasure>(measure), kWholeBrain, measures.col(measure).mean());
            for (int node = 0; node < nodes; ++node) {
                put(static_cast<GraphMeasure>(measure), present[node], measures(node, measure));
            }
        }
        const double pathLength = meanDistance(graph.distances());
        const double random =
            *randomGraphs.get(fmt::format("{} {}", nodes, kept), [&] { return randomGraphRatio(nodes, kept, job); });
        put(GraphMeasure::PathLength, kWholeBrain, pathLength);
        put(GraphMeasure::Modularity, kWholeBrain, modules.modularity);
        put(GraphMeasure::SmallWorldness, kWholeBrain, graph.clustering().mean() / pathLength / random);
    }
}

}  // namespace

Label graphMeasureLabel(GraphMeasure measure) {
    static const std::array<Label, kWholeBrainMeasures> labels{{{"strength", "Strength"},
                                                                {"clustering", "Clustering"},
                                                                {"efficiency", "Efficiency"},
                                                                {"path_length", "Path length"},
                                                                {"betweenness", "Betweenness"},
                                                                {"participation", "Participation"},
                                                                {"modularity", "Modularity"},
                                                                {"small_worldness", "Small-worldness"}}};
    return labels.at(static_cast<int>(measure));
}

float GraphValues::at(int scan, const GraphItem& item) const {
    const auto atDensity = [&](int density) {
        return values(scan, density * widthFor(regions) + graphColumn(item.measure, item.region, regions));
    };
    if (item.density != kAreaUnderCurve) {
        return atDensity(item.density);
    }
    double area = 0;
    for (int density = 1; density < kGraphDensities.size(); ++density) {
        area += (atDensity(density - 1) + atDensity(density)) / 2.0 *
                (kGraphDensities.at(density) - kGraphDensities.at(density - 1));
    }
    return static_cast<float>(area);
}

GraphValues measureGraphs(const Cohort& cohort, const Job& job) {
    if (analysesChange(cohort)) {
        const Matrix byVisit = measureGraphs(everyVisit(cohort), job).values;
        return {cohort.regionCount(), changeOverVisits(cohort, byVisit), byVisit};
    }
    const Eigen::Index width = std::ssize(kGraphDensities) * GraphValues::widthFor(cohort.regionCount());
    requireMemory(4.0 * cohort.size() * width, "The table of graph measures");
    GraphValues graphs{cohort.regionCount(), Matrix::Constant(cohort.size(), width, kUnknown)};
    Memo randomGraphs;
    std::atomic<int> done = 0;
    parallelFor(cohort.size(), [&](int scan) {
        measureScan(cohort.subjects[scan].connectivity(), randomGraphs, graphs.values.row(scan), job);
        job.report("Measuring each graph", ++done, cohort.size());
    });
    return graphs;
}

}  // namespace cohortex
