#include "engine/import/regions/model_regions.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/import/regions/alignment.h"

#include <algorithm>

namespace cohortex {
namespace {

bool isUnnamed(const Atlas& atlas) {
    return std::ranges::all_of(atlas.regions, [](const Region& region) {
        return region.name == fmt::format("Region {}", region.label.value_or(0));
    });
}

bool countsFromOne(const Atlas& atlas) {
    return atlas.regions.front().label == 1 && atlas.regions.back().label == atlas.size();
}

/// Scans without names can only be taken in order: that of the model, or that of the cohort before it lost regions.
std::vector<int> placesInOrder(const Atlas& model, int count) {
    const bool builtIn = isBuiltInAtlas(model.name);
    const Atlas whole = builtIn ? builtInAtlas(model.name) : Atlas();
    std::vector<int> places;
    for (const Region& region : model.regions) {
        if (count == model.size()) {
            places.push_back(std::ssize(places));
        } else if (count == whole.size()) {
            places.push_back(std::ranges::find(whole.regions, region.label, &Region::label) - whole.regions.begin());
        } else if (!builtIn && count == model.regions.back().label) {
            places.push_back(region.label.value_or(0) - 1);
        }
        if (places.empty() || places.back() < 0 || places.back() >= count) {
            throw Error("The scans have {} regions and the model has {}{}. Without names in the files they cannot be "
                        "aligned; --atlas or --region-names can give them.",
                        count, model.size(), model.name.empty() ? "" : " (" + model.name + ")");
        }
    }
    return places;
}

}  // namespace

std::vector<int> placesInScans(const Atlas& model, const Atlas& scans) {
    if ((isUnnamed(scans) && countsFromOne(scans)) || (isUnnamed(model) && !isUnnamed(scans))) {
        return placesInOrder(model, scans.size());
    }
    std::vector<std::string> names;
    names.reserve(scans.regions.size());
    for (const Region& region : scans.regions) {
        names.push_back(isUnnamed(scans) ? std::to_string(*region.label) : region.name);
    }
    std::vector<int> places = placesOfRegions(model, names);
    std::vector<std::string> absent;
    for (int region = 0; region < model.size(); ++region) {
        if (places[region] < 0) {
            absent.push_back(model.regions[region].name);
        }
    }
    if (!absent.empty()) {
        throw Error("The scans' {} regions do not match the model's {}: they lack {}.", scans.size(), model.size(),
                    shortList(absent, 4));
    }
    return places;
}

}  // namespace cohortex
