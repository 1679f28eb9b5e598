#pragma once

#include "engine/model/network/weights.h"

namespace cohortex {

/// Adam (Kingma and Ba 2015). Layerwise, each tensor shares one second moment: a step then keeps the proportions of the
/// gradient, where plain Adam would move a weight with faint evidence as far as one with strong evidence.
class Optimiser {
public:
    Optimiser(const Architecture& architecture, float rate, bool layerwise);

    void step(Weights& weights, const Weights& gradient);

private:
    bool layerwise_;
    std::vector<float> rates_;
    Weights means_;
    Weights squares_;
    int steps_ = 0;
};

}  // namespace cohortex
