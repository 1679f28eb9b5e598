#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cohortex {

/// MNI millimetres; left is negative x.
using Position = std::array<float, 3>;

struct Region {
    std::string name;
    std::optional<int> label;  ///< Its value in the label volume.
    std::optional<Position> position;

    bool operator==(const Region&) const = default;

    void fields(auto& field) {
        field("name", name);
        field("label", label);
        field("position", position);
    }
};

/// The regions of a cohort, in the order of its matrices' rows.
struct Atlas {
    std::string name;  ///< Empty if the regions come from no known atlas.
    std::vector<Region> regions;

    int size() const { return static_cast<int>(regions.size()); }
    bool hasPositions() const;
    bool operator==(const Atlas&) const = default;

    void fields(auto& field) {
        field("name", name);
        field("regions", regions);
    }
};

std::vector<std::string> builtInAtlasNames();
bool isBuiltInAtlas(const std::string& name);

/// What to cite for a built-in atlas.
std::vector<std::string_view> atlasSources(const std::string& name);

/// Throws UsageError, with the nearest name, if there is no such atlas.
Atlas builtInAtlas(const std::string& name);

/// Pairs of regions (left, right) whose names differ only in the side that they name, and are unique.
std::vector<std::array<int, 2>> mirrorPairs(const Atlas& atlas);

enum class Side { Unnamed, Left, Right };

/// The side that a name such as "Left Thalamus", "Precentral_L" or "7Networks_LH_Vis_1" states.
Side namedSide(const std::string& regionName);

/// Such as "Thalamus" for "Left Thalamus".
std::string sidelessName(const std::string& regionName);

}  // namespace cohortex
