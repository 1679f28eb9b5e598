#include "engine/model/network_graph.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

Matrix regionPositions(const Atlas& atlas) {
    if (!atlas.hasPositions()) {
        throw Error("The spatial graph needs each region's coordinates, and this cohort has none. "
                    "Give an atlas, or set graph=connectivity.");
    }
    Matrix positions(atlas.size(), 3);
    for (int region = 0; region < atlas.size(); ++region) {
        positions.row(region) = RowVector::Map(atlas.regions[region].position->data(), 3);
    }
    return positions;
}

}  // namespace

GroupGraph networkGraph(const Matrix& meanConnectivity, const Atlas& atlas, const GraphSettings& settings,
                        const Random& random) {
    const Matrix base = settings.spatial ? spatialGraph(regionPositions(atlas), settings.neighbours)
                                         : nearestNeighbourGraph(meanConnectivity, settings.neighbours);
    return settings.walks ? higherOrderGraph(base, settings.neighbours, *settings.walks, random.derive("walks"))
                          : GroupGraph{base, Matrix::Zero(base.rows(), base.cols())};
}

}  // namespace cohortex
