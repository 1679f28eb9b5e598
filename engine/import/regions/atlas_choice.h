#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/recipe.h"
#include "engine/core/lists.h"
#include "engine/import/files/discovery.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cohortex {

/// What is known about the regions apart from the scans.
struct RegionSources {
    struct SideFile {
        std::filesystem::path path;
        Atlas atlas;
    };

    std::optional<Atlas> given;  ///< By --atlas, --region-names and --region-coordinates.
    std::vector<SideFile> sideFiles;
    std::vector<std::filesystem::path> files;  ///< Those that the recipe names.
    std::set<int> expectedSizes;               ///< The numbers of regions that all these lead one to expect.
};

RegionSources readRegionSources(const Recipe& recipe, const Discovery& discovery);

/// The regions as the scans' own files give them.
struct ScanRegions {
    int count = 0;
    std::vector<std::string> names;
    std::vector<Position> positions;
};

struct AtlasChoice {
    Atlas atlas;
    std::vector<int> places;  ///< Of each of its regions in the scans.
    std::vector<std::filesystem::path> files;
    std::vector<Note> notes;
    bool takenInOrder = false;       ///< Nothing in the scans ties their regions to the atlas's.
    Side firstSide = Side::Unnamed;  ///< In the scans' own name for their first region.
};

/// The built-in atlases that scans of so many regions may be of, which alone never chooses one.
Texts atlasesOfSize(int regions);

/// The one of those that a scan's path names, as "timeseries_aal.csv" does; else empty. A name does not say in which
/// order the regions are, so this is only offered.
std::string atlasNamedIn(const std::string& path, int regions);

/// Takes the given atlas, else one that the scans' labels or names identify, else what side files of their size add.
/// Throws Error with both sizes if the given one does not fit.
AtlasChoice chooseAtlas(const ScanRegions& regions, const RegionSources& sources);

}  // namespace cohortex
