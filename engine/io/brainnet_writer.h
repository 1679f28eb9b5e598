#pragma once

#include "engine/cohort/atlas.h"
#include "engine/core/matrix.h"

namespace cohortex {

struct BrainNetNode {
    Position position{};
    int colour = 1;
    double size = 1;
    std::string name;
};

/// A .node file of BrainNet Viewer, which parts its columns at spaces: those in a name become underscores.
std::string brainNetNodes(const std::vector<BrainNetNode>& nodes, bool simulated);

/// An .edge file: the matrix, with 0 on the diagonal and for a missing connection.
std::string brainNetEdges(const Matrix& weights);

}  // namespace cohortex
