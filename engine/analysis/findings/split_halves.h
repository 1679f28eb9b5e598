#pragma once

#include "engine/analysis/findings/inference.h"
#include "engine/core/job.h"

namespace cohortex {

constexpr int kFindingsHalvings = 5;

/// How the results of one half of the people fare in the other half, as a mean over several halvings.
struct HalfReplication {
    double correlation = kUnknown;  ///< Of all measures' t.
    // Of the strongest measures of one half, in the other one. Above 0 is the same direction.
    double heldOutT = kUnknown;
    double heldOutEffect = kUnknown;  ///< Choosing them has not inflated it.

    void fields(auto& field) {
        field("correlation", correlation);
        field("heldOutT", heldOutT);
        field("heldOutEffect", heldOutEffect);
    }
};

/// `values` is rows x measures. Each half chooses its `strongest` measures in the request's tail.
HalfReplication replicateInHalves(const LinearDesign& design, const Matrix& values, int strongest,
                                  const FindingsRequest& request, const Job& job);

}  // namespace cohortex
