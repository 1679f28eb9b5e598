#include "engine/model/input/own_edges.h"

#include "engine/cohort/connectivity.h"
#include "engine/core/platform.h"
#include "engine/model/input/edge_vector.h"

namespace cohortex {

bool dependsOnOneScan(Connectivity kind) {
    return kind == Connectivity::Log || kind == Connectivity::Correlation;
}

void writeOwnEdges(const Scan& scan, const InputSettings& options, Eigen::Ref<RowVector> edges) {
    if (options.connectivity == Connectivity::Correlation) {
        packEdges(scan.connectivity, edges);
        return;
    }
    edges = *scan.logarithm.get(options.shrinkage, [&] {
        RowVector packed(edges.size());
        fetchPages({packed.data(), packed.data() + packed.size()});
        packEdges(logCorrelation(scan, options.shrinkage), packed);
        return packed;
    });
}

}  // namespace cohortex
