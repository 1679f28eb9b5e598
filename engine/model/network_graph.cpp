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

GroupGraph networkGraph(const Matrix& meanConnectivity, const Atlas& atlas, const Settings& settings,
                        const Random& random) {
    const int asked = settings.integer("neighbours");
    const int neighbours = asked > 0 ? asked : std::max(1, static_cast<int>(std::lround(atlas.size() / 10.0)));
    const Matrix base = settings.text("graph") == "spatial" ? spatialGraph(regionPositions(atlas), neighbours)
                                                            : nearestNeighbourGraph(meanConnectivity, neighbours);
    // Resolved settings hold the walks' parameters only for the methods that walk.
    if (!settings.contains("walks")) {
        return {base, Matrix::Zero(base.rows(), base.cols())};
    }
    const WalkOptions walks{settings.integer("walks"), settings.integer("walk-length"), settings.integer("window"),
                            settings.text("walk-edges") == "new" ? WalkEdges::New : WalkEdges::Literal};
    return higherOrderGraph(base, neighbours, walks, random.derive("walks"));
}

}  // namespace cohortex
