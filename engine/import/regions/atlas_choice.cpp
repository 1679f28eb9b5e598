#include "engine/import/regions/atlas_choice.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/files/file_names.h"
#include "engine/import/preprocess/image_scans.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/regions/atlas_orders.h"
#include "engine/import/regions/region_file.h"
#include "engine/import/thresholds.h"
#include "engine/io/volume_file.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

bool hasRegionNames(const Atlas& atlas) {
    return !atlas.regions.front().name.empty();
}

Texts namesIn(const Atlas& atlas) {
    return convertAll(atlas.regions, &Region::name);
}

int foundCount(const std::vector<int>& places) {
    return std::ssize(places) - std::ranges::count(places, -1);
}

bool isBackground(const std::string& name) {
    return name == "#0" || nameKey(name) == "background";
}

Atlas readAtlasOption(const std::string& value) {
    const std::filesystem::path file = utf8Path(value);
    const bool isName =
        isBuiltInAtlas(value) || (!std::filesystem::exists(file) && value.find_first_of("./\\") == std::string::npos);
    Atlas atlas = isName ? atlasInOrder(value) : isVolumeFile(file) ? readVolumeAtlas(file) : readRegionFile(file);
    std::erase_if(atlas.regions,
                  [&](const Region& region) { return isBackground(region.name) && &region == &atlas.regions.front(); });
    if (atlas.size() < 2) {
        throw Error("{} lists fewer than two regions.", value);
    }
    return atlas;
}

/// Copies the names or the positions that a file of the same size gives.
void takeFrom(Atlas& atlas, Atlas other, bool names) {
    // Where both have the same labels, those decide, whatever the order of the file.
    const auto labels = convertAll(atlas.regions, &Region::label);
    if (labels.front() && std::ranges::is_permutation(labels, convertAll(other.regions, &Region::label))) {
        std::ranges::stable_sort(other.regions, {},
                                 [&](const Region& region) { return std::ranges::find(labels, region.label); });
    }
    for (int index = 0; index < atlas.size(); ++index) {
        Region& region = atlas.regions[index];
        if (names) {
            region.name = other.regions[index].name;
            region.label = other.regions[index].label ? other.regions[index].label : region.label;
        } else {
            region.position = other.regions[index].position;
        }
    }
}

void addRegionFile(RegionSources& sources, const std::filesystem::path& file, bool names) {
    const Atlas other = readRegionFile(file);
    if (names ? !hasRegionNames(other) : !other.hasPositions()) {
        throw Error("{} does not hold {}.", utf8(file), names ? "names" : "x, y and z on each line");
    }
    if (!sources.given) {
        sources.given = Atlas{{}, std::vector<Region>(other.size())};
    }
    if (other.size() != sources.given->size()) {
        throw Error("{} lists {} regions, but the atlas or the list of names has {}.", utf8(file), other.size(),
                    sources.given->size());
    }
    takeFrom(*sources.given, other, names);
    sources.files.emplace_back(file);
}

/// Keeps the atlas's regions that the scans have, and says what either side loses.
AtlasChoice choiceByPlaces(const Atlas& atlas, const std::vector<int>& places, const std::vector<std::string>& names) {
    AtlasChoice choice{{atlas.name}};
    std::vector<std::string> absent;
    for (int region = 0; region < atlas.size(); ++region) {
        if (places[region] < 0) {
            absent.push_back(atlas.regions[region].name);
        } else {
            choice.atlas.regions.push_back(atlas.regions[region]);
            choice.places.push_back(places[region]);
        }
    }
    std::vector<std::string> stray;
    for (int place = 0; place < std::ssize(names); ++place) {
        if (std::ranges::count(places, place) == 0) {
            stray.push_back(names[place].substr(names[place].starts_with('#') ? 1 : 0));
        }
    }
    if (!stray.empty()) {
        choice.notes.push_back(
            {"Some columns are dropped as stray or background, being no region of the atlas", {.cells = stray}});
    }
    if (!absent.empty()) {
        choice.notes.push_back({fmt::format("The scans lack these regions of the atlas: {}", shortList(absent))});
    }
    if (!std::ranges::is_sorted(choice.places)) {
        choice.notes.push_back({"The regions are put in the atlas's order"});
    }
    return choice;
}

void requireSameSides(const Atlas& atlas, const std::vector<std::string>& names) {
    for (int region = 0; region < atlas.size(); ++region) {
        const std::array sides = {namedSide(names[region]), namedSide(atlas.regions[region].name)};
        if (sides[0] != sides[1] && std::ranges::count(sides, Side::Unnamed) == 0) {
            throw Error("The scans are not in the atlas's order, and their names are not its own: region {} is '{}' in "
                        "the scans and '{}' in the atlas.",
                        region + 1, names[region], atlas.regions[region].name);
        }
    }
}

/// Releases of Schaefer's and Gordon's atlases number or subdivide their parcels' names differently, so that one name
/// may mean two parcels. They agree in each parcel's side and network, with which the names begin.
bool areOtherNamesInOrder(const Atlas& atlas, const std::vector<std::string>& names) {
    const auto system = [](const std::string& name) {
        // XCP-D has other names for two of Gordon's networks.
        Texts words = splitText(name, '_');
        std::erase(words, "7Networks");
        std::ranges::replace(words, std::string("MedialParietal"), std::string("CinguloParietal"));
        std::ranges::replace(words, std::string("ParietoOccip"), std::string("RetrosplenialTemporal"));
        // A side and a number alone, as in "L_12", name no network.
        words.resize(words.size() > 2 && parseNumber(words.back()) ? 2 : 0);
        return words;
    };
    if (std::ssize(names) != atlas.size()) {
        return false;
    }
    const auto systems = convertAll(names, system);
    return !contains(systems, Texts()) && systems == convertAll(namesIn(atlas), system);
}

AtlasChoice fitGivenAtlas(const Atlas& atlas, const ScanRegions& regions) {
    const bool named = namesRegions(regions.names);
    // MRtrix and others write a row for every number up to the highest label, also for those that AAL3 skips.
    if (!named && regions.count > atlas.size() && regions.count == atlas.regions.back().label &&
        std::ranges::is_sorted(atlas.regions, {}, &Region::label) && atlas.regions.front().label > 0) {
        return {
            atlas,
            convertAll(atlas.regions, [](const Region& region) { return region.label.value_or(0) - 1; }),
            {},
            {{fmt::format("The scans have a row for each label up to {}, and those that the atlas skips are dropped",
                          regions.count)}},
            true};
    }
    if (!named && regions.count == atlas.size() + 1) {
        throw Ambiguity(
            fmt::format("The scans have {} regions and the atlas{} has {}, and no names tell which is the stray one.",
                        regions.count, atlas.name.empty() ? "" : " " + atlas.name, atlas.size()),
            "region-range",
            {{fmt::format("2:{}", regions.count), "the first is the background"},
             {fmt::format("1:{}", atlas.size()), "the last is stray"}});
    }
    const std::vector<int> places = placesOfRegions(atlas, named ? regions.names : std::vector<std::string>());
    const int found = foundCount(places);
    if (named && found < atlas.size() && areOtherNamesInOrder(atlas, regions.names)) {
        return {atlas,
                indicesBelow(regions.count),
                {},
                {{"The files have other names for the atlas's regions, in its order"}}};
    }
    bool moved = false;
    for (int region = 0; region < atlas.size(); ++region) {
        moved = moved || (places[region] >= 0 && places[region] != region);
    }
    if (regions.count == atlas.size() && !moved) {
        AtlasChoice choice{atlas, indicesBelow(regions.count)};
        choice.takenInOrder = found == 0;
        if (named && found == 0 && hasRegionNames(atlas)) {
            requireSameSides(atlas, regions.names);
            choice.notes.push_back(
                {"The files' names are not the atlas's, so the regions are taken in order",
                 {.cells = {fmt::format("'{}' is '{}'", regions.names.front(), atlas.regions.front().name)}}});
        }
        return choice;
    }
    if (found >= kNearlyAllNames * regions.count || found == atlas.size()) {
        return choiceByPlaces(atlas, places, regions.names);
    }
    if (atlas.name == "aal-116" && regions.count == 90 && !moved) {
        return {{atlas.name, {atlas.regions.begin(), atlas.regions.begin() + 90}},
                indicesBelow(90),
                {},
                {{"The 90 regions are taken for AAL-90, which is AAL without the cerebellum"}},
                found == 0};
    }
    throw Error("The scans have {} regions and the atlas{} has {}{}.", regions.count,
                atlas.name.empty() ? "" : " " + atlas.name, atlas.size(),
                named ? fmt::format("; only {} of their names or labels agree", found) : "");
}

Decision<Atlas> builtInAtlasesThat(const std::function<bool(const Atlas&)>& fit, const char* evidence) {
    const Texts names = builtInAtlasNames();
    std::vector<Decision<Atlas>::Option> options(names.size());
    parallelFor(std::ssize(names), [&](int index) {
        if (Atlas atlas = builtInAtlas(names[index]); fit(atlas)) {
            options[index] = {std::move(atlas), {names[index], "built in"}};
        }
    });
    std::erase_if(options, [](const Decision<Atlas>::Option& option) { return option.choice.value.empty(); });
    return {"atlas", std::move(options), {evidence}};
}

Atlas takeAtlas(const Decision<Atlas>& decision, std::vector<Note>& notes) {
    Atlas atlas = decision.take("The regions could be those of several atlases.");
    notes.insert(notes.begin(), {fmt::format("The atlas is {}, {}", atlas.name, decision.grounds())});
    return atlas;
}

/// A built-in atlas whose labels are the scans'. Labels that just count from 1 would identify it by size alone.
std::optional<AtlasChoice> atlasOfLabels(const std::vector<std::string>& names) {
    const Decision<Atlas> decision = builtInAtlasesThat(
        [&](const Atlas& atlas) {
            const int found = foundCount(placesOfRegions(atlas, names));
            const bool distinctive = atlas.regions.back().label > 2 * atlas.size();
            return atlas.regions.back().label != atlas.size() && found + kMostStrayLabels >= std::ssize(names) &&
                   (found == atlas.size() || (distinctive && found > kMostOfAtlas * atlas.size()));
        },
        "the labels in the files");
    if (decision.left().empty()) {
        return std::nullopt;
    }
    std::vector<Note> notes;
    const Atlas atlas = takeAtlas(decision, notes);
    AtlasChoice choice = choiceByPlaces(atlas, placesOfRegions(atlas, names), names);
    choice.notes.insert(choice.notes.begin(), notes.front());
    return choice;
}

/// Takes labels and positions from a built-in atlas that has all the names.
void recogniseNames(AtlasChoice& choice) {
    const int count = choice.atlas.size();
    const auto placesIn = [&](const Atlas& atlas) {
        const std::vector<int> places = placesOfRegions(choice.atlas, namesIn(atlas));
        return foundCount(places) < count && areOtherNamesInOrder(atlas, namesIn(choice.atlas)) ? indicesBelow(count)
                                                                                                : places;
    };
    const auto mostlyThere = [&](const Atlas& atlas) { return count > kMostOfAtlas * atlas.size(); };
    Decision<Atlas> decision = builtInAtlasesThat(
        [&](const Atlas& atlas) { return atlas.size() >= count && foundCount(placesIn(atlas)) == count; },
        "the regions' names");
    // A few names may be in several atlases, at different places.
    if (std::ranges::none_of(decision.left(), mostlyThere) &&
        (decision.left().size() != 1 || count < kFewestTellingNames)) {
        if (decision.open() && count >= kFewestTellingNames) {
            choice.notes.push_back(
                {fmt::format("The regions get no positions until --atlas says whose their names are: {}",
                             shortList(convertAll(decision.left(), &Atlas::name)))});
        }
        return;
    }
    decision.keepIf(mostlyThere, "their number");
    decision.keepIf([&](const Atlas& atlas) { return std::ranges::is_sorted(placesIn(atlas)); }, "their order");
    decision.keep(decision.left().front(), "the others' having the same regions");
    const Atlas atlas = takeAtlas(decision, choice.notes);
    choice.atlas = {atlas.name, itemsAt(atlas.regions, placesIn(atlas))};
}

/// Takes names or positions from the side files that fit, provided that they agree.
void useSideFiles(AtlasChoice& choice, const RegionSources& sources, bool names) {
    const RegionSources::SideFile* chosen = nullptr;
    Atlas result;
    for (const RegionSources::SideFile& file : sources.sideFiles) {
        const bool gives = names ? hasRegionNames(file.atlas) : file.atlas.hasPositions();
        const bool agrees = names || !hasRegionNames(file.atlas) || namesIn(file.atlas) == namesIn(choice.atlas);
        if (file.atlas.size() == choice.atlas.size() && gives && agrees) {
            Atlas filled = choice.atlas;
            takeFrom(filled, file.atlas, names);
            if (chosen && filled != result) {
                choice.notes.push_back({"Two files could describe the regions, so neither is used",
                                        {.files = {fileName(chosen->path), fileName(file.path)}}});
                return;
            }
            chosen = &file;
            result = std::move(filled);
        }
    }
    if (chosen) {
        choice.atlas = std::move(result);
        choice.files.push_back(chosen->path);
        choice.notes.push_back(
            {fmt::format("The regions' {} are taken from a file beside the scans", names ? "names" : "positions"),
             {.files = {fileName(chosen->path)}}});
    }
}

AtlasChoice atlasOfScans(const ScanRegions& regions, const RegionSources& sources) {
    const bool named = namesRegions(regions.names);
    const bool labelled = named && labelInName(regions.names.front());
    if (auto known = labelled ? atlasOfLabels(regions.names) : std::nullopt) {
        return *known;
    }
    Atlas atlas;
    std::vector<int> places;
    for (int place = 0; place < regions.count; ++place) {
        const bool placed =
            std::ssize(regions.positions) == regions.count && std::isfinite(regions.positions[place][0]);
        if (!named || !isBackground(regions.names[place])) {
            atlas.regions.push_back({named && !labelled ? regions.names[place] : "",
                                     labelled ? labelInName(regions.names[place]) : std::nullopt,
                                     placed ? std::optional(regions.positions[place]) : std::nullopt});
            places.push_back(place);
        }
    }
    AtlasChoice choice = choiceByPlaces(atlas, places, regions.names);
    if (!named || labelled) {
        useSideFiles(choice, sources, true);
    }
    if (!choice.atlas.hasPositions()) {
        useSideFiles(choice, sources, false);
    }
    if (!choice.atlas.hasPositions() && hasRegionNames(choice.atlas)) {
        recogniseNames(choice);
    }
    return choice;
}

}  // namespace

RegionSources readRegionSources(const Recipe& recipe, const Discovery& discovery) {
    RegionSources sources;
    if (!recipe.source.atlas.empty()) {
        sources.given = readAtlasOption(recipe.source.atlas);
        if (const auto file = utf8Path(recipe.source.atlas); std::filesystem::is_regular_file(file)) {
            sources.files.push_back(file);
            if (const auto names = isVolumeFile(file) ? namesBeside(file) : std::nullopt) {
                sources.files.push_back(*names);
            }
        }
    }
    if (!recipe.source.regionNames.empty()) {
        addRegionFile(sources, recipe.source.regionNames, true);
    }
    if (!recipe.source.regionCoordinates.empty()) {
        addRegionFile(sources, recipe.source.regionCoordinates, false);
    }
    if (sources.given) {
        sources.expectedSizes = {sources.given->size(), sources.given->size() + 1};
        if (sources.given->name == "aal3-166") {
            sources.expectedSizes.insert(sources.given->regions.back().label.value_or(0));
        }
        return sources;
    }
    std::vector<std::filesystem::path> files = discovery.sideFiles;
    files.insert(files.end(), discovery.nearby.begin(), discovery.nearby.end());
    for (const auto& file : files) {
        const char* describesRegions =
            R"(region|roi|node|parcel|atlas|dseg|coord|xyz|^cog\.|centroid|^(labels|names)\.)";
        std::error_code missing;
        if (isTextFile(file) && mentions(fileName(file), describesRegions) &&
            !std::filesystem::equivalent(file, recipe.source.table, missing)) {
            try {
                sources.sideFiles.push_back({file, readRegionFile(file)});
                sources.expectedSizes.insert(sources.sideFiles.back().atlas.size());
            } catch (const Error&) {
                continue;  // Nobody asked for it, and it does not describe regions after all.
            }
        }
    }
    return sources;
}

Texts atlasesOfSize(int regions) {
    Texts names = builtInAtlasNames();
    std::erase_if(names, [&](const std::string& name) {
        const Texts words = splitText(name, '-');
        return !contains(words, std::to_string(regions)) && !contains(words, std::to_string(regions - 1)) &&
               (name != "aal-116" || regions != 90) && (name != "aal3-166" || regions != 170);
    });
    return names;
}

std::string atlasNamedIn(const std::string& path, int regions) {
    Texts names = atlasesOfSize(regions);
    // Schaefer's 17 networks have the parcels of his 7 in another order.
    std::erase_if(names, [&](const std::string& name) {
        return !mentions(path, ("(?<![a-z])" + splitText(name, '-').front()).c_str()) || mentions(path, "17.?net");
    });
    return names.size() == 1 ? names.front() : "";
}

AtlasChoice chooseAtlas(const ScanRegions& regions, const RegionSources& sources) {
    AtlasChoice choice = sources.given ? fitGivenAtlas(*sources.given, regions) : atlasOfScans(regions, sources);
    choice.firstSide = regions.names.empty() ? Side::Unnamed : namedSide(regions.names.front());
    append(choice.files, sources.files);
    const bool named = namesRegions(regions.names) && !labelInName(regions.names.front());
    for (int index = 0; index < choice.atlas.size(); ++index) {
        Region& region = choice.atlas.regions[index];
        region.label = region.label.value_or(index + 1);
        if (region.name.empty()) {
            region.name = named ? regions.names[choice.places[index]] : fmt::format("Region {}", *region.label);
        }
    }
    return choice;
}

}  // namespace cohortex
