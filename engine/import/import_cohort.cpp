#include "engine/import/import_cohort.h"

#include "engine/cohort/demo.h"
#include "engine/cohort/grouping.h"
#include "engine/cohort/score_groups.h"
#include "engine/cohort/selection.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/assembly.h"
#include "engine/import/files/file_names.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/scans/scan_source.h"
#include "engine/io/files.h"

#include <algorithm>
#include <iterator>
#include <span>

namespace cohortex {
namespace {

Cohort importDemo(const ImportOptions& options) {
    const ImportOptions size{.demo = true,
                             .demoSubjects = options.demoSubjects,
                             .demoRegions = options.demoRegions,
                             .demoSeed = options.demoSeed};
    if (!options.path.empty() || !options.table.empty() || !options.atlas.empty()) {
        throw UsageError("--demo makes a simulated cohort, and takes no path, table or atlas.");
    }
    DemoOptions demo;
    demo.subjects = size.demoSubjects > 0 ? size.demoSubjects : demo.subjects;
    demo.regions = size.demoRegions;
    demo.seed = size.demoSeed > 0 ? size.demoSeed : demo.seed;
    requireSubjectLimit(demo.subjects, "The demo");
    requireRegionLimit(demo.regions, "The demo");
    Cohort cohort = demoCohort(demo);
    cohort.arguments = size.toArguments();
    if (!options.labelColumn.empty()) {
        cohort = relabel(cohort, options.labelColumn);
    }
    cohort = selectSubjects(cohort, {options.where, options.exclude});
    return options.positive.empty() ? cohort : withPositiveGroup(cohort, options.positive);
}

/// So that the arguments hold in any working folder.
void makePathsAbsolute(ImportOptions& options) {
    for (std::string* path :
         {&options.path, &options.table, &options.atlas, &options.regionNames, &options.regionCoordinates}) {
        std::error_code missing;
        if (std::filesystem::exists(*path, missing) && std::ranges::count(builtInAtlasNames(), *path) == 0) {
            *path = utf8(std::filesystem::absolute(*path).lexically_normal());
        }
    }
}

std::string cohortName(const Discovery& discovery, const std::filesystem::path& path) {
    const std::filesystem::path own = std::filesystem::is_directory(path) ? discovery.root : path;
    const bool generic = mentions(fileStem(own), "^(time_?series|matrices|data|func|func_conn|derivatives|scans)$");
    return generic ? utf8(own.parent_path().filename()) : fileStem(own);
}

void noteUnreadFiles(const Discovery& discovery, Cohort& cohort) {
    std::vector<std::string> others;
    for (const FileSet& set : std::span(discovery.sets).subspan(1)) {
        others.push_back(fmt::format("{} ({})", set.glob, set.files.size()));
    }
    if (!others.empty()) {
        cohort.notes.push_back(
            fmt::format("The files {} are read, and not {}.", discovery.sets.front().glob, shortList(others)));
    }
    others.clear();
    for (const auto& file : discovery.sideFiles) {
        if (std::ranges::count(cohort.inputs, utf8(file), &InputFile::path) == 0) {
            others.push_back(fileName(file));
        }
    }
    if (!others.empty()) {
        cohort.notes.push_back(fmt::format("Not taken for scans: {}.", shortList(others)));
    }
}

/// Drops the regions that the options name, then those that too many subjects lack, which it adds to the options so
/// that a narrower selection drops them too. A region whose name repeats goes by its number.
void dropUnwantedRegions(Cohort& cohort, ImportOptions& options) {
    const std::vector<Region>& regions = cohort.atlas->regions;
    std::vector<int> unwanted;
    for (const std::string& name : options.dropRegions) {
        const auto named = std::ranges::find(regions, name, &Region::name);
        const double number = parseNumber(name).value_or(0);
        if (named == regions.end() && (number < 1 || number > cohort.regionCount())) {
            throw UsageError("--drop-region '{}' is neither a region's name nor a number from 1 to {}.", name,
                             regions.size());
        }
        unwanted.push_back(named == regions.end() ? static_cast<int>(number) - 1 : named - regions.begin());
    }
    for (const int region : sparseRegions(cohort)) {
        const std::string& name = regions[region].name;
        if (std::ranges::count(unwanted, region) == 0) {
            options.dropRegions.push_back(
                std::ranges::count(regions, name, &Region::name) == 1 ? name : std::to_string(region + 1));
        }
    }
    dropRegions(cohort, unwanted, "asked");
    dropSparseRegions(cohort);
}

void settleGroups(Cohort& cohort, const std::vector<std::string>& labels, const ImportOptions& options) {
    if (options.ungrouped) {
        cohort.groups = {labels.front()};
    } else {
        assignGroups(cohort, labels, options.positive);
    }
}

Enrolment enrolFiles(const Discovery& discovery, ImportOptions& options, const Job& job) {
    const LoneFile lone = options.ungrouped && options.table.empty() ? LoneFile::Scan : LoneFile::Cohort;
    const ScanSource source = openScans(chosenFileSet(discovery).files, discovery, options, lone, job);
    if (source.entries.size() == 1 && !options.ungrouped) {
        const RawScan scan = source.entries.front().read();
        throw Error("{} holds one scan ({} x {}), and a cohort needs many. Give the folder of all the scans, or add "
                    "--ungrouped to look at this one.",
                    source.entries.front().origin, scan.values.rows(), scan.values.cols());
    }
    const Pairing pairing = pairScans(source, discovery, options);
    Enrolment enrolment = enrolSubjects(source, pairing, options);
    Cohort& cohort = enrolment.cohort;
    std::vector<std::string> notes = source.notes;
    std::ranges::copy(pairing.notes, std::back_inserter(notes));
    notes.resize(notes.size() + (pairing.rule.empty() ? 0 : 1), pairing.rule);
    cohort.notes.insert(cohort.notes.begin(), notes.begin(), notes.end());
    cohort.inputs = source.inputs;
    if (!options.table.empty()) {
        cohort.inputs.push_back({options.table, sha256(readFile(options.table))});
    }
    // A wrong choice of groups is told at once, not after reading every scan.
    Cohort trial = cohort;
    settleGroups(trial, enrolment.labels, options);
    return enrolment;
}

Cohort importScoreGroups(const ImportOptions& given, const Job& job) {
    if (given.kmeansColumns.empty() || !given.labelColumn.empty()) {
        throw UsageError("To make groups by K-means, name the scores with --kmeans and give no --label.");
    }
    ImportOptions options = given;
    options.ungrouped = true;
    options.positive.clear();
    options.kmeansColumns.clear();
    options.kmeansGroups = 0;
    const Cohort cohort = importCohort(options, job);
    const ScoreGrouping grouping{given.kmeansColumns, given.kmeansGroups > 0 ? given.kmeansGroups : 2};
    return withScoreGroups(cohort, clusterScores(cohort, grouping), given.positive);
}

}  // namespace

Cohort importCohort(const ImportOptions& given, const Job& job) {
    if (!given.kmeansColumns.empty() || given.kmeansGroups > 0) {
        return importScoreGroups(given, job);
    }
    if (given.demo) {
        return importDemo(given);
    }
    if (given.path.empty()) {
        throw UsageError("Give the folder or the file of a cohort, or --demo.");
    }
    ImportOptions options = given;
    makePathsAbsolute(options);
    const Discovery discovery = discoverFiles(options, job);
    const RegionSources regions = readRegionSources(options, discovery);
    Enrolment enrolment = enrolFiles(discovery, options, job);
    readEnrolledScans(enrolment, regions, options, job);

    Cohort& cohort = enrolment.cohort;
    cohort.name = cohortName(discovery, options.path);
    dropUnwantedRegions(cohort, options);
    settleGroups(cohort, enrolment.labels, options);
    assignUnits(cohort, options.familyColumn);
    std::ranges::move(missingValueNotes(cohort), std::back_inserter(cohort.notes));
    std::ranges::move(atlasWarnings(cohort), std::back_inserter(cohort.notes));
    noteUnreadFiles(discovery, cohort);
    options.positive = options.ungrouped ? "" : cohort.groups[cohort.positiveGroup];
    cohort.arguments = options.toArguments();
    return std::move(cohort);
}

}  // namespace cohortex
