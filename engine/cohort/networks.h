#pragma once

#include "engine/cohort/atlas.h"

#include <cstdint>

namespace cohortex {

/// The seven cortical networks of Yeo et al. (2011), then the deep structures.
enum class CanonicalNetwork : std::uint8_t {
    Visual,
    Somatomotor,
    DorsalAttention,
    VentralAttention,
    Limbic,
    Frontoparietal,
    Default,
    Subcortical,
    Cerebellum,
    Brainstem
};

constexpr int kCanonicalNetworkCount = 10;

/// Such as "Dorsal attention".
std::string networkTitle(CanonicalNetwork network);

inline bool isCortical(CanonicalNetwork network) {
    return network < CanonicalNetwork::Subcortical;
}

struct RegionNetwork {
    CanonicalNetwork network = CanonicalNetwork::Visual;
    std::array<float, kCanonicalNetworkCount> shares{};  ///< Of its volume; they sum to 1.
};

/// One for each region: from the table of a built-in atlas, or else from what lies around its coordinates.
/// Empty if there are no coordinates, or if they do not lie in a brain in MNI space.
std::vector<RegionNetwork> regionNetworks(const Atlas& atlas);

/// Each region's row in the built-in atlas of the same name, of which some may have been dropped or moved.
/// Empty if the regions are not of that atlas.
std::vector<int> builtInRows(const Atlas& atlas);

/// The regions, network by network.
std::vector<int> networkOrder(const std::vector<RegionNetwork>& networks);

}  // namespace cohortex
