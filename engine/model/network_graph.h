#pragma once

#include "engine/cohort/atlas.h"
#include "engine/graph/group_graph.h"
#include "engine/model/parameters.h"

namespace cohortex {

/// The graph that a network with these resolved settings filters on, from its training subjects' mean connectivity.
GroupGraph networkGraph(const Matrix& meanConnectivity, const Atlas& atlas, const Settings& settings,
                        const Random& random);

}  // namespace cohortex
