#include "engine/import/new_scans.h"

#include "engine/cohort/choices.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/import/assembly.h"
#include "engine/import/files/file_names.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/regions/model_regions.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/scans/value_scale.h"
#include "engine/import/subjects/units.h"
#include "engine/io/files.h"

#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// A file's own evidence comes first for these, since the same scan may be saved in any layout.
constexpr std::array kLayoutOptions{"variable", "contents", "orientation", "stack-axis", "triangle", "asymmetry"};

Recipe recipeForNewScans(const ScanReading& reading, const Recipe& given, Labels labels) {
    Recipe recipe{.source = {.atlas = reading.recipe.source.atlas, .regionRange = reading.recipe.source.regionRange},
                  .cleaning = reading.recipe.cleaning};
    recipe.cleaning.usualRepetitionTime = std::exchange(recipe.cleaning.repetitionTime, std::nullopt);
    for (const RecipeOption& option : recipeOptions()) {
        if (const Texts values = option.values(given); !values.empty()) {
            option.clear(recipe);
            std::ranges::for_each(values, [&](const std::string& value) { option.set(recipe, value); });
        }
    }
    recipe.target = labels == Labels::Required ? given.target : TargetChoice{.ungrouped = true};
    checkTargetChoice(recipe.target);
    makePathsAbsolute(recipe.source);
    return recipe;
}

/// One file of new scans, with a recipe of its own.
struct NewFile {
    std::filesystem::path path;
    std::shared_ptr<const Discovery> discovery;
    Recipe recipe;
    ScanSource source;

    /// Runs `step`, and answers its questions of layout as they were answered for the training scans.
    template <typename Step>
    auto answering(const Recipe& training, const Step& step) {
        while (true) {
            try {
                return step();
            } catch (const Ambiguity& question) {
                const RecipeOption& option = recipeOption(question.option);
                const Texts answers = option.values(training);
                if (std::ranges::count(kLayoutOptions, option.name) == 0 || answers.empty() ||
                    !option.values(recipe).empty()) {
                    throw;
                }
                option.set(recipe, answers.front());
            }
        }
    }
};

std::vector<NewFile> openNewFiles(const std::vector<std::filesystem::path>& paths, const Recipe& recipe,
                                  const ScanReading& reading, Labels labels, const Job& job) {
    std::vector<NewFile> files;
    for (const auto& path : paths) {
        Recipe search = recipe;
        search.source.path = path;
        const auto discovery = std::make_shared<const Discovery>(discoverFiles(search, job));
        for (const auto& file : chosenFileSet(*discovery).files) {
            files.push_back({file, discovery, search});
        }
    }
    if (files.empty()) {
        throw UsageError("Give the files of the scans.");
    }
    const LoneFile lone = labels == Labels::Required && files.size() == 1 ? LoneFile::Cohort : LoneFile::Scan;
    parallelFor(std::ssize(files), [&](int index) {
        NewFile& file = files[index];
        file.source = file.answering(reading.recipe, [&] {
            return openScans({file.path}, *file.discovery, file.recipe, lone, job.quiet(),
                             recipe.source.atlas.empty() ? reading.labels : nullptr);
        });
        job.report("Opening the scans", index, std::ssize(files));
    });
    return files;
}

/// Each scan's own name, after as many of its folders as it takes to tell it from its namesakes.
Texts distinctNames(const std::vector<NewFile>& files) {
    Texts names;
    std::vector<std::filesystem::path> above;
    std::map<std::string, std::vector<int>> namesakes;
    for (const NewFile& file : files) {
        for (const ScanEntry& entry : file.source.entries) {
            namesakes[entry.names.front()].push_back(static_cast<int>(names.size()));
            names.push_back(entry.names.front());
            above.push_back(file.source.entries.size() > 1 ? file.path : file.path.parent_path());
        }
    }
    for (const auto& [name, scans] : namesakes) {
        const auto distinct = [&, &scans = scans](const auto& items) {
            const auto some = convertAll(scans, [&](int scan) { return items[scan]; });
            return std::set(some.begin(), some.end()).size();
        };
        for (const std::size_t places = distinct(above); distinct(names) < places;) {
            for (const int scan : scans) {
                names[scan] = fileName(above[scan]) + '/' + names[scan];
                above[scan] = above[scan].parent_path();
            }
        }
    }
    return names;
}

/// Among several files, a stack counts as a folder of its scans.
ScanSource allScansOf(const std::vector<NewFile>& files) {
    if (files.size() == 1) {
        return files.front().source;
    }
    ScanSource all{.numbered = true};
    for (const NewFile& file : files) {
        const bool stack = file.source.entries.size() > 1;
        all.numbered = all.numbered && file.source.numbered && !stack;
        append(all.inputs, file.source.inputs);
        for (const ScanEntry& entry : file.source.entries) {
            all.entries.push_back(entry);
            if (stack) {
                all.entries.back().names.push_back(fileStem(file.path));
            }
        }
    }
    return all;
}

/// Takes the model's own columns of covariates, where the table has them and the recipe names no others.
void takeTrainingColumns(Cohort& cohort, const Recipe& training, const Recipe& given, Recipe& recipe) {
    for (const auto member : {&Source::siteColumn, &Source::ageColumn, &Source::sexColumn, &Source::motionColumn}) {
        const std::string& name = training.source.*member;
        if ((given.source.*member).empty() && !name.empty() && findColumn(cohort.columns, name)) {
            recipe.source.*member = name;
        }
    }
    for (const std::string& name : training.target.covariates) {
        if (const auto column = findColumn(cohort.columns, name)) {
            cohort.columns[*column] = name;
            if (!findColumn(recipe.target.covariates, name)) {
                recipe.target.covariates.push_back(name);
            }
        }
    }
}

/// Every scan is enrolled under its own name; a table only adds covariates.
Enrolment enrolUnlabelled(const std::vector<NewFile>& files, Recipe& recipe) {
    ScanSource all = allScansOf(files);
    const Pairing known = recipe.source.table.empty() && !all.table
                              ? Pairing{.rows = std::vector(all.entries.size(), -1)}
                              : pairScans(all, {}, recipe);
    const Texts& columns = known.table.columns;
    Pairing pairing{.table = {known.table.name, columns}, .ids = distinctNames(files)};
    for (const int row : known.rows) {
        pairing.rows.push_back(static_cast<int>(pairing.rows.size()));
        pairing.table.rows.push_back(row < 0 ? Texts(columns.size()) : known.table.rows[row]);
    }
    Enrolment enrolment = enrolSubjects(all, pairing, recipe);
    Cohort& cohort = enrolment.cohort;
    Note unlisted{"The subject table has no row for some scans, so their age, sex, motion and site are not known",
                  {},
                  NoteKind::Warning};
    for (std::size_t scan = 0; scan < known.rows.size() && !columns.empty(); ++scan) {
        unlisted.mentions.people.insert(unlisted.mentions.people.end(), known.rows[scan] < 0 ? 1 : 0,
                                        pairing.ids[scan]);
    }
    cohort.notes.insert(cohort.notes.end(), unlisted.mentions.people.empty() ? 0 : 1, unlisted);
    cohort.inputs = std::move(all.inputs);
    if (!recipe.source.table.empty()) {
        cohort.inputs.push_back({utf8(recipe.source.table), fileSha256(recipe.source.table)});
    }
    return enrolment;
}

/// The scale that was given, else the one that the file's format states, else the training scans'.
void scaleLikeTraining(std::vector<LoadedScan>& scans, ScanForm form, std::optional<Scale> given,
                       std::optional<Scale> training) {
    const LoadedScan& first = scans.front();
    const std::string origin = first.origin;
    std::optional<Scale> scale = given ? given : first.scale && training != Scale::Raw ? first.scale : training;
    if (form == ScanForm::Matrix && !given && scale == Scale::R && exceedsCorrelations(scans)) {
        throw Ambiguity(
            fmt::format("The model was trained on correlations, and {} holds values beyond 1. Score files of "
                        "different scales apart.",
                        origin),
            "scale", {{"fisher-z", "these files hold Fisher z"}});
    }
    std::vector<Note> unused;
    scale = form == ScanForm::Series ? Scale::R : settleScale(scans, scale, unused);
    if ((scale == Scale::Raw) != (training == Scale::Raw)) {
        throw Error("The model was trained on {}, and {} gives {}.",
                    training == Scale::Raw ? "counts or statistics" : "correlations", origin,
                    scale == Scale::Raw ? "counts or statistics" : "correlations");
    }
    for (LoadedScan& scan : scans) {
        if (scale == Scale::FisherZ) {
            scan.notes.emplace_back("the values are Fisher z, and are converted to r");
        }
    }
}

/// With the model's regions, in its order.
std::vector<LoadedScan> readNewFile(const std::vector<ScanEntry>& entries, const Recipe& recipe, const Atlas& model,
                                    const ScanReading& reading, const RegionSources& regions, const Job& job) {
    const ScanLayout layout = decideLayout(entries, recipe, regions.expectedSizes, job);
    std::vector<LoadedScan> scans = loadScans(entries, layout, recipe, job);
    scaleLikeTraining(scans, layout.form, recipe.source.scale, reading.recipe.source.scale);
    const Texts names = alignScans(scans);
    const auto count = static_cast<int>(scans.front().scan.connectivity.rows());
    std::vector<int> places =
        reading.labels && !regions.given && namesRegions(names) ? placesOfRegions(model, names) : std::vector{-1};
    if (std::ranges::count(places, -1) > 0) {
        const AtlasChoice own = chooseAtlas({count, names, scans.front().positions}, regions);
        places = convertAll(placesInScans(model, own.atlas), [&](int place) { return own.places[place]; });
    }
    for (LoadedScan& scan : scans) {
        scan.scan = rearrangedScan(scan.scan, places);
        if (count > model.size()) {
            scan.notes.push_back(fmt::format("the model uses {} of the {} regions", model.size(), count));
        }
    }
    return scans;
}

/// applyChoices() drops the regions that many subjects lack, and a model needs them all. So it is shown scans that have
/// a length but no regions.
Cohort groupedWithAllRegions(Cohort cohort) {
    std::map<std::string, std::shared_ptr<const Scan>> scans;
    for (Subject& subject : cohort.subjects) {
        std::shared_ptr<const Scan>& scan = subject.observation.scan;
        scans[subject.id] = scan;
        scan = std::make_shared<const Scan>(Scan{.timePoints = scan->timePoints});
    }
    Cohort grouped = applyChoices(cohort, {});
    for (Subject& subject : grouped.subjects) {
        subject.observation.scan = scans.at(subject.id);
    }
    return grouped;
}

}  // namespace

ScanReading scanReadingOf(const Cohort& cohort) {
    const Source& source = cohort.recipe.source;
    ScanReading reading{{.source = {.siteColumn = source.siteColumn,
                                    .ageColumn = source.ageColumn,
                                    .sexColumn = source.sexColumn,
                                    .motionColumn = source.motionColumn,
                                    .atlas = isBuiltInAtlas(cohort.atlas->name) ? cohort.atlas->name : "",
                                    .regionRange = source.regionRange,
                                    .scale = cohort.correlations ? source.scale : Scale::Raw},
                         .cleaning = cohort.recipe.cleaning}};
    for (const std::string& name : cohort.recipe.target.covariates) {
        reading.recipe.target.covariates.push_back(cohort.columns[requireColumn(cohort.columns, name)]);
    }
    if (const TargetChoice& target = cohort.recipe.target; target.cut) {
        reading.recipe.target.labelColumn = target.labelColumn;
        reading.recipe.target.cut = target.cut;
    }
    for (const char* name : kLayoutOptions) {
        for (const std::string& value : recipeOption(name).values(cohort.recipe)) {
            recipeOption(name).set(reading.recipe, value);
        }
    }
    const std::filesystem::path volume = utf8Path(source.atlas);
    if (std::error_code missing; isVolumeFile(volume) && std::filesystem::is_regular_file(volume, missing) &&
                                 std::ranges::count(cohort.inputs, fileSha256(volume), &InputFile::sha256) > 0) {
        reading.labels = std::make_shared<const LabelVolume>(readLabelVolume(volume));
    }
    return reading;
}

Cohort importNewScans(const std::vector<std::filesystem::path>& paths, const Atlas& atlas, const ScanReading& reading,
                      const Recipe& given, Labels labels, const Job& job) {
    Recipe recipe = recipeForNewScans(reading, given, labels);
    RegionSources regions = readRegionSources(recipe, {});
    regions.expectedSizes.insert({atlas.size(), atlas.regions.back().label.value_or(0)});
    std::vector<NewFile> files = openNewFiles(paths, recipe, reading, labels, job);
    if (labels == Labels::Required) {
        recipe.source.path = std::filesystem::absolute(paths.front()).lexically_normal();
    }
    Enrolment enrolment = labels == Labels::Required ? enrolScans(allScansOf(files), *files.front().discovery, recipe)
                                                     : enrolUnlabelled(files, recipe);
    takeTrainingColumns(enrolment.cohort, reading.recipe, given, recipe);

    std::multimap<std::string, int> subjectsByOrigin;
    for (const ScanEntry& entry : enrolment.entries) {
        subjectsByOrigin.emplace(entry.origin, subjectsByOrigin.size());
    }
    std::vector<std::vector<int>> subjectsOfFile(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        std::erase_if(files[index].source.entries,
                      [&](const ScanEntry& entry) { return !subjectsByOrigin.contains(entry.origin); });
        for (const ScanEntry& entry : files[index].source.entries) {
            subjectsOfFile[index].push_back(subjectsByOrigin.extract(entry.origin).mapped());
        }
    }
    std::vector<LoadedScan> scans(enrolment.entries.size());
    parallelFor(std::ssize(files), [&](int index) {
        job.report("Reading the scans", index, std::ssize(files));
        NewFile& file = files[index];
        if (!file.source.entries.empty()) {
            std::vector<LoadedScan> read = file.answering(reading.recipe, [&] {
                return readNewFile(file.source.entries, file.recipe, atlas, reading, regions, job.quiet());
            });
            for (std::size_t scan = 0; scan < read.size(); ++scan) {
                scans[subjectsOfFile[index][scan]] = std::move(read[scan]);
            }
        }
    });

    Cohort& cohort = enrolment.cohort;
    takeStock(cohort, scans);
    attachScans(cohort, std::move(scans), {.atlas = atlas, .files = regions.files}, recipe.cleaning);
    cohort.correlations = reading.recipe.source.scale != Scale::Raw;
    append(cohort.notes, missingValueNotes(cohort));
    cohort.recipe = std::move(recipe);
    if (labels == Labels::Required) {
        cohort.name = cohortName(cohort.recipe.source.path);
        assignUnits(cohort, cohort.recipe.source);
        return groupedWithAllRegions(std::move(cohort));
    }
    for (Subject& subject : cohort.subjects) {
        subject.unit = subject.person().name;
    }
    cohort.name = "New scans";
    cohort.groups = {"new"};
    assignCovariates(cohort);
    return std::move(cohort);
}

}  // namespace cohortex
