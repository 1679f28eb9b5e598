#pragma once

#include "engine/analysis/robustness/reading.h"
#include "engine/analysis/robustness/variant.h"
#include "engine/analysis/statistics/target_kind.h"

namespace cohortex {

/// How a result fares under one choice.
enum class Fate {
    Waiting,
    Failed,
    Default,
    Aside,  ///< The choice moves only subnetworks, and the result is about single connections.

    // Where the default is significant.
    Holds,
    Weakens,       ///< Still significant, but with much less effect than chance or fewer people explain.
    Lost,          ///< The same, and not significant.
    LowPower,      ///< Not significant, with the effect that random subsets of its size have.
    Inconclusive,  ///< Not significant, and neither the choice nor fewer people are clearly why.

    // Where it is not.
    Absent,
    Appears
};

/// One result under each choice. The first row is the default.
struct Robustness {
    Claim claim = Claim::Prediction;
    bool simulated = false;
    const TargetKind* target = &TargetKind::of(false);
    bool bySubnetworks = false;  ///< Connections survive by the network-based statistic.
    std::vector<Variant> variants;
    std::vector<std::optional<Reading>> readings;  ///< Empty until they are made.

    int size() const { return static_cast<int>(variants.size()); }
    /// It must have been made.
    const Reading& usual() const { return *readings.front(); }
    bool finished() const;
    Fate fate(int row) const;
    std::vector<int> rowsOf(const std::vector<Fate>& fates) const;
};

/// Whether a significant default stays so under every choice that leaves enough people.
bool heldThroughout(const Robustness& result);

}  // namespace cohortex
