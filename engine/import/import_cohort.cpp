#include "engine/import/import_cohort.h"

#include "engine/cohort/choices.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/measure_options.h"
#include "engine/cohort/region_edits.h"
#include "engine/cohort/several_measures.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/assembly.h"
#include "engine/import/files/file_names.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/subjects/listed_measures.h"
#include "engine/import/subjects/repeat_check.h"
#include "engine/import/subjects/units.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <unordered_set>

namespace cohortex {
namespace {

Cohort importDemo(const Source& source) {
    if (!source.path.empty() || !source.scanList.empty() || !source.table.empty() || !source.atlas.empty()) {
        throw UsageError("--demo makes a simulated cohort, and takes no path, table or atlas.");
    }
    DemoOptions demo;
    demo.subjects = source.demoSubjects > 0 ? source.demoSubjects : demo.subjects;
    demo.regions = source.demoRegions;
    demo.seed = source.demoSeed > 0 ? source.demoSeed : demo.seed;
    demo.trial = source.demoTrial;
    requireSubjectLimit(demo.subjects, "The demo");
    requireRegionLimit(demo.regions, "The demo");
    return demoCohort(demo);
}

void noteUnreadFiles(const Discovery& discovery, Cohort& cohort) {
    std::vector<std::string> others;
    for (const FileSet& set : discovery.sets | std::views::drop(1)) {
        others.push_back(fmt::format("{} ({})", set.glob, set.files.size()));
    }
    if (!others.empty()) {
        cohort.notes.push_back({"The files of one kind are read", {.files = {discovery.sets.front().glob}}});
        cohort.notes.push_back({"Files of other kinds are not read", {.files = others}});
    }
    std::unordered_set<std::string> listed;
    for (const InputFile& input : cohort.inputs) {
        listed.insert(input.path);
    }
    others.clear();
    for (const auto& file : discovery.sideFiles) {
        if (listed.insert(utf8(file)).second) {
            others.push_back(fileName(file));
        }
    }
    if (!others.empty()) {
        cohort.notes.push_back({"Some files are not taken for scans", {.files = others}});
    }
    for (const FileSet& set : discovery.sets) {
        std::ranges::transform(set.files, std::inserter(listed, listed.end()),
                               [](const auto& file) { return utf8(file); });
    }
    std::map<std::string, int> kinds;
    for (const auto& file : discovery.files) {
        if (!listed.contains(utf8(file))) {
            const std::string stem = fileStem(file);
            const std::string word = stem.substr(stem.find_last_of("_0123456789") + 1);
            const std::string top = utf8(*file.parent_path().lexically_relative(discovery.root).begin());
            const bool plain = top == "." || top.find_first_of("0123456789") != std::string::npos;
            ++kinds[fmt::format("{}*{}{}", plain ? "" : top + '/', word, fileName(file).substr(stem.size()))];
        }
    }
    if (!kinds.empty()) {
        const auto counted = [](const auto& kind) { return fmt::format("{} ({})", kind.first, kind.second); };
        Note& note = cohort.notes.emplace_back("Some files are passed over");
        std::ranges::transform(kinds, std::back_inserter(note.mentions.files), counted);
    }
}

/// Drops the regions that the options name, then those that too many subjects lack, which it adds to the options so
/// that a narrower selection drops them too. A region whose name repeats goes by its number.
void dropUnwantedRegions(Cohort& cohort, Recipe& recipe) {
    const std::vector<Region>& regions = cohort.atlas->regions;
    std::vector<int> unwanted;
    for (const std::string& name : recipe.source.dropRegions) {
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
            recipe.source.dropRegions.push_back(
                std::ranges::count(regions, name, &Region::name) == 1 ? name : std::to_string(region + 1));
        }
    }
    dropRegions(cohort, unwanted, "asked");
    dropSparseRegions(cohort);
}

Enrolment enrolMeasure(ScanList list, Recipe& recipe, const Job& job) {
    keepOneMeasure(list, recipe);
    const Texts known = convertAll(list.inputs, &InputFile::path);
    std::ranges::copy_if(attachReaders(entriesToRead(list), recipe, job), std::back_inserter(list.inputs),
                         [&](const InputFile& input) { return !contains(known, input.path); });
    return enrolScans(std::move(list), recipe);
}

/// Those of the recipe's exclusions that do not name only scans of other measures.
Texts excludedFromMeasure(const ScanList& list, const Recipe& recipe, const std::string& measure) {
    const auto scansNamed = [&](const std::string& id) {
        return indicesWhere(std::ssize(list.scans), [&](int index) {
            const ListedScan& scan = list.scans[index];
            return id == scan.id || id == scan.identity.person.name || id.starts_with(scan.id + "_scan");
        });
    };
    Texts ids;
    for (const std::string& value : recipe.selection.exclude) {
        for (const std::string& part : scansNamed(value).empty() ? splitText(value, ',') : Texts{value}) {
            const std::vector<int> scans = scansNamed(std::string(trimmed(part)));
            if (scans.empty() || std::ranges::any_of(scans, [&](int scan) {
                    return list.scans[scan].identity.measure.name == measure;
                })) {
                ids.push_back(part);
            }
        }
    }
    return ids;
}

/// The selection is applied before the scans are read, so that those left out cost nothing.
Cohort readMeasure(const Discovery& discovery, ScanList list, const Recipe& given, const std::string& measure,
                   const Job& job) {
    Recipe recipe = recipeOfMeasure(given, measure);
    if (listedMeasures(list).size() > 1) {
        recipe.selection.exclude = excludedFromMeasure(list, recipe, measure);
    }
    // The draft has given a stack's scans their readers, which unfold a row of edges as the other measures' are.
    for (ListedScan& scan : list.scans) {
        if (scan.entry.index > 0 && recipe.source.triangle != given.source.triangle) {
            scan.entry.read = nullptr;
        }
    }
    makePathsAbsolute(recipe.source);
    const RegionSources regions = readRegionSources(recipe, discovery);
    Enrolment enrolment = enrolMeasure(std::move(list), recipe, job);
    readEnrolledScans(enrolment, regions, recipe, job);

    Cohort& cohort = enrolment.cohort;
    dropUnwantedRegions(cohort, recipe);
    assignUnits(cohort, recipe.source);
    append(cohort.notes, checkWhoIsWho(cohort, recipe.source));
    std::ranges::move(missingValueNotes(cohort), std::back_inserter(cohort.notes));
    std::ranges::move(atlasWarnings(cohort), std::back_inserter(cohort.notes));
    noteUnreadFiles(discovery, cohort);
    cohort.recipe = std::move(recipe);
    return std::move(cohort);
}

/// The measures of a cohort that has not had its choices applied yet.
Cohort readMeasures(const Discovery& discovery, const ScanList& list, Recipe given, const Texts& names,
                    const Job& job) {
    const Texts balance = std::exchange(given.selection.balance, {});
    Cohort cohort;
    Texts excluded;
    for (const std::string& name : names) {
        try {
            cohort.measures.push_back(std::make_shared<const Cohort>(readMeasure(discovery, list, given, name, job)));
        } catch (const Ambiguity& question) {
            // Measures that were saved in one file share its order of edges.
            const auto files = convertAll(list.scans, [](const ListedScan& scan) { return utf8(scan.entry.file); });
            const auto measures =
                convertAll(list.scans, [](const ListedScan& scan) { return scan.identity.measure.name; });
            if (question.option == "triangle" && !followsFrom(measures, files)) {
                throw;
            }
            throw questionAboutMeasure(question, name);
        } catch (const UsageError& error) {
            throw UsageError("{}: {}", name, error.what());
        } catch (const Error& error) {
            if (!given.selection.measures.empty()) {
                throw Error("{}: {}", name, error.what());
            }
            // Files of other kinds, such as lists of regions, may lie among each person's scans.
            Texts others = names;
            std::erase(others, name);
            throw Ambiguity(
                fmt::format("{}: {} The other measures can be read without it.", name, error.what()), "measure",
                convertAll(others, [](const std::string& other) { return Ambiguity::Choice{other, "only this"}; }));
        }
        std::ranges::copy_if(cohort.measures.back()->recipe.selection.exclude, std::back_inserter(excluded),
                             [&](const std::string& id) { return !contains(excluded, id); });
    }
    cohort.recipe = recipeOfMeasures(given, convertAll(cohort.measures, &Cohort::recipe));
    cohort.recipe.selection = {
        .exclude = excluded, .balance = balance, .measures = given.selection.measures.empty() ? Texts() : names};
    return cohort;
}

Cohort readFiles(Recipe recipe, const Job& job) {
    makePathsAbsolute(recipe.source);
    const Discovery discovery = discoverCohort(recipe, job);
    ScanList list = listScans(discovery, recipe, job);
    requireKnownMeasures(recipe, listedMeasures(list));
    const Texts names = chosenMeasures(recipe.selection.measures, listedMeasures(list));
    if (names.size() > 1) {
        return readMeasures(discovery, list, recipe, names, job);
    }
    return readMeasure(discovery, std::move(list), recipe, names.empty() ? "" : names.front(), job);
}

}  // namespace

Cohort importCohort(const Recipe& recipe, const Job& job) {
    if (recipe.source.asImported) {
        throw UsageError("--as-imported goes with a project.");
    }
    checkTargetChoice(recipe.target);
    return recipe.source.demo ? applyChoices(importDemo(recipe.source), {recipe.target, recipe.selection})
                              : applyChoices(readFiles(recipe, job), {});
}

}  // namespace cohortex
