#pragma once

#include "engine/cohort/atlas.h"
#include "engine/graph/group_graph.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

/// The graph that a network with these settings filters on, from its training subjects' mean connectivity.
GroupGraph networkGraph(const Matrix& meanConnectivity, const Atlas& atlas, const GraphSettings& settings,
                        const Random& random);

}  // namespace cohortex
