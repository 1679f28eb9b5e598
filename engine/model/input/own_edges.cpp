#include "engine/model/input/own_edges.h"

#include "engine/cohort/connectivity.h"
#include "engine/core/descriptives.h"
#include "engine/core/platform.h"
#include "engine/model/input/edge_vector.h"

#include <algorithm>

namespace cohortex {

bool dependsOnOneScan(Connectivity kind) {
    return kind == Connectivity::Log || kind == Connectivity::Correlation || kind == Connectivity::Root;
}

void writeOwnEdges(const Scan& scan, const InputSettings& options, Eigen::Ref<RowVector> edges, int firstRegion) {
    if (options.connectivity != Connectivity::Log) {
        packEdges(scan.connectivity, edges, firstRegion);
        if (options.connectivity == Connectivity::Root) {
            edges = edges.unaryExpr(&signedRoot);
        }
        return;
    }
    const auto logarithm = scan.logarithm.get(options.shrinkage, [&] {
        RowVector packed(edgeVectorSize(scan.connectivity.rows()));
        fetchPages({packed.data(), packed.data() + packed.size()});
        packEdges(logCorrelation(scan, options.shrinkage), packed);
        return packed;
    });
    std::copy_n(logarithm->data() + edgeVectorSize(firstRegion), edges.size(), edges.data());
}

}  // namespace cohortex
