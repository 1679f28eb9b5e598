#include "engine/import/regions/alignment.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cohortex {
namespace {

/// Where each wanted key is among the offered ones. A key that repeats is found only if the lists are equal.
std::vector<int> placesOfKeys(const std::vector<std::string>& wanted, const std::vector<std::string>& offered) {
    std::map<std::string, int> offers;
    for (int place = 0; place < std::ssize(offered); ++place) {
        const auto [offer, isNew] = offers.try_emplace(offered[place], place);
        offer->second = isNew ? place : -1;
    }
    const bool equal = wanted == offered;
    std::vector<int> places;
    places.reserve(wanted.size());
    for (const std::string& key : wanted) {
        const auto offer = offers.find(key);
        places.push_back(key.empty() || offer == offers.end() ? -1 : equal ? std::ssize(places) : offer->second);
    }
    return places;
}

/// Equal for "L_V1_ROI" and "Left_V1": the side comes first, and words that add nothing are left out, such as
/// those of FreeSurfer's "Thalamus-Proper" and "Accumbens-area".
std::string regionKey(const std::string& name) {
    std::string side;
    std::string rest;
    // Python writes nilearn's labels, which are bytes, as b'name'.
    for (auto begin = name.begin() + (name.starts_with("b'") ? 2 : 0); begin != name.end();) {
        const auto end = std::find_if_not(begin, name.end(), isWordLetter);
        const std::string word = lowered(std::string(begin, end));
        if (side.empty() &&
            (word == "l" || word == "lh" || word == "left" || word == "r" || word == "rh" || word == "right")) {
            side = word.substr(0, 1) + '/';
        } else if (word != "roi" && word != "ctx" && word != "7networks" && word != "proper" && word != "area") {
            // FSL's releases of the Harvard-Oxford atlas differ in this word.
            rest += word == "operculum" ? "opercular" : word;
        }
        begin = std::find_if(end, name.end(), isWordLetter);
    }
    return side + nameKey(rest);
}

template <typename Key>
std::vector<int> placesByKey(const Atlas& atlas, const std::vector<std::string>& names, const Key& key) {
    return placesOfKeys(convertAll(atlas.regions, [&](const Region& region) { return key(region.name); }),
                        convertAll(names, key));
}

std::string labelKey(std::optional<int> label) {
    return label ? std::to_string(*label) : std::string();
}

void alignScan(LoadedScan& scan, const LoadedScan& usual) {
    const auto size = scan.scan.connectivity.rows();
    const auto usualSize = usual.scan.connectivity.rows();
    if (!namesRegions(scan.names) && size == usualSize) {
        return;
    }
    // Where one file numbers its regions in another order, the plain count of the others is their labels too.
    const bool comparable =
        namesRegions(scan.names) ? !usual.names.empty() : !scan.names.empty() && namesRegions(usual.names);
    if (!comparable && size != usualSize) {
        throw Error(
            "{} has {} regions, but {} and most others have {}. Without names in the files they cannot be aligned.",
            scan.origin, size, fileName(utf8Path(usual.origin)), usualSize);
    }
    if (!comparable) {
        return;
    }
    Atlas wanted;
    for (const std::string& name : usual.names) {
        wanted.regions.push_back({name, labelInName(name)});
    }
    const std::vector<int> places = placesOfRegions(wanted, scan.names);
    const auto found = usualSize - std::ranges::count(places, -1);
    if (2 * found <= usualSize || (found < usualSize && found < size)) {
        const auto missing = std::ranges::find(places, -1) - places.begin();
        throw Error("{} has {} regions and most others have {}, but only {} of the names are the same; it lacks '{}'.",
                    scan.origin, size, usualSize, found, usual.names[missing]);
    }
    if (!std::ranges::is_sorted(places) || size != usualSize) {
        scan.scan = rearrangedScan(scan.scan, places);
        scan.notes.push_back(
            size == usualSize
                ? "the regions are in another order, and are aligned by name"
                : fmt::format("there are {} regions instead of {}, which are aligned by name", size, usualSize));
    }
}

}  // namespace

std::optional<int> labelInName(const std::string& name) {
    std::string_view digits = name;
    for (const std::string_view prefix : {"#", "Mean_", "NZMean_"}) {
        digits.remove_prefix(digits.starts_with(prefix) ? prefix.size() : 0);
    }
    const double value = parseNumber(digits).value_or(-1);
    return value >= 0 && value < 1e9 && value == std::floor(value) ? std::optional<int>(value) : std::nullopt;
}

std::vector<int> placesOfRegions(const Atlas& atlas, const std::vector<std::string>& names) {
    const bool byLabel = std::ranges::all_of(names, [](const auto& name) { return labelInName(name).has_value(); });
    if (byLabel) {
        return placesOfKeys(convertAll(atlas.regions, [](const Region& region) { return labelKey(region.label); }),
                            convertAll(names, [](const std::string& name) { return labelKey(labelInName(name)); }));
    }
    const std::vector<int> spelled = placesByKey(atlas, names, nameKey);
    const auto lacking = std::ranges::count(spelled, -1);
    const std::vector<int> sided = lacking == 0 ? spelled : placesByKey(atlas, names, regionKey);
    return std::ranges::count(sided, -1) < lacking ? sided : spelled;
}

std::vector<std::string> alignScans(std::vector<LoadedScan>& scans) {
    std::map<std::pair<Eigen::Index, std::vector<std::string>>, int> counts;
    std::map<Eigen::Index, int> sizes;
    for (const LoadedScan& scan : scans) {
        ++counts[{scan.scan.connectivity.rows(), scan.names}];
        ++sizes[scan.scan.connectivity.rows()];
    }
    const LoadedScan usual = *std::ranges::max_element(scans, {}, [&](const LoadedScan& scan) {
        const auto size = scan.scan.connectivity.rows();
        return std::tuple(sizes[size], !scan.names.empty(), counts[{size, scan.names}]);
    });
    forEachScan(convertAll(scans, &LoadedScan::person), [&](int index) {
        if (scans[index].names != usual.names ||
            scans[index].scan.connectivity.rows() != usual.scan.connectivity.rows()) {
            alignScan(scans[index], usual);
        }
        scans[index].names = {};
    });
    scans.front().positions = usual.positions;
    return usual.names;
}

void rearrangeScans(std::vector<LoadedScan>& scans, const std::vector<int>& places) {
    if (!std::ranges::is_sorted(places) || places.front() < 0 ||
        std::ssize(places) != scans.front().scan.connectivity.rows()) {
        parallelFor(std::ssize(scans),
                    [&](int index) { scans[index].scan = rearrangedScan(scans[index].scan, places); });
    }
}

}  // namespace cohortex
