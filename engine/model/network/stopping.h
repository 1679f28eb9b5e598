#pragma once

#include "engine/model/model.h"

// When to stop, judged from the learning curves so far. The rules count steps, since an epoch's length varies with the
// cohort.
namespace cohortex {

struct StoppingRule {
    int stepsPerEpoch;
    bool aimed;  ///< The network starts from the groups' differences, and not from noise.
};

/// The epoch whose weights are kept.
int bestEpoch(const std::vector<EpochReport>& history, StoppingRule rule);

bool validationHasPeaked(const std::vector<EpochReport>& history, StoppingRule rule);
bool lossHasSettled(const std::vector<EpochReport>& history, int stepsPerEpoch);

}  // namespace cohortex
