#include "engine/import/new_scans.h"

#include "engine/cohort/grouping.h"
#include "engine/core/platform.h"
#include "engine/import/assembly.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/scans/scan_source.h"

#include <algorithm>
#include <iterator>

namespace cohortex {
namespace {

ScanSource openNewScans(const std::vector<std::filesystem::path>& paths, const ImportOptions& options, const Job& job) {
    ScanSource all;
    for (const auto& path : paths) {
        ImportOptions search = options;
        search.path = utf8(path);
        const Discovery discovery = discoverFiles(search, job);
        ScanSource source = openScans(chosenFileSet(discovery).files, discovery, options, LoneFile::Scan, job);
        if (paths.size() == 1) {
            return source;
        }
        std::ranges::move(source.entries, std::back_inserter(all.entries));
        std::ranges::move(source.inputs, std::back_inserter(all.inputs));
    }
    if (all.entries.empty()) {
        throw UsageError("Give the files of the scans.");
    }
    return all;
}

/// Every scan is enrolled under its own name; a table only adds covariates.
Enrolment enrolNewScans(const ScanSource& source, ImportOptions& options) {
    Pairing known = options.table.empty() && !source.table ? Pairing{.rows = std::vector(source.entries.size(), -1)}
                                                           : pairScans(source, {}, options);
    Pairing pairing{{known.table.name, known.table.columns}};
    for (std::size_t scan = 0; scan < source.entries.size(); ++scan) {
        const int row = known.rows[scan];
        pairing.table.rows.push_back(row < 0 ? std::vector<std::string>(known.table.columns.size())
                                             : known.table.rows[row]);
        pairing.rows.push_back(static_cast<int>(scan));
        pairing.ids.push_back(source.entries[scan].names.front());
    }
    return enrolSubjects(source, pairing, options);
}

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
    const bool builtIn = std::ranges::count(builtInAtlasNames(), model.name) > 0;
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

}  // namespace

Cohort importNewScans(const std::vector<std::filesystem::path>& paths, const Atlas& atlas, const ImportOptions& given,
                      const Job& job) {
    ImportOptions options = given;
    options.ungrouped = true;
    RegionSources regions = readRegionSources(options, {});
    regions.expectedSizes.insert({atlas.size(), atlas.regions.back().label.value_or(0)});
    Enrolment enrolment = enrolNewScans(openNewScans(paths, options, job), options);
    readEnrolledScans(enrolment, regions, options, job);

    Cohort& cohort = enrolment.cohort;
    const std::vector<int> places = placesInScans(atlas, *cohort.atlas);
    if (cohort.regionCount() > atlas.size()) {
        cohort.notes.push_back(
            fmt::format("The model uses {} of the scans' {} regions.", atlas.size(), cohort.regionCount()));
    }
    for (Subject& subject : cohort.subjects) {
        subject.observation.scan = std::make_shared<const Scan>(rearrangedScan(*subject.observation.scan, places));
        subject.unit = subject.person;
    }
    cohort.name = "New scans";
    cohort.groups = {"new"};
    cohort.atlas = std::make_shared<const Atlas>(atlas);
    std::ranges::move(missingValueNotes(cohort), std::back_inserter(cohort.notes));
    return std::move(cohort);
}

}  // namespace cohortex
