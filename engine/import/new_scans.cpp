#include "engine/import/new_scans.h"

#include "engine/cohort/choices.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/measure_options.h"
#include "engine/cohort/region_edits.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/visit_step.h"
#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/import/assembly.h"
#include "engine/import/files/name_words.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/regions/atlas_orders.h"
#include "engine/import/regions/model_regions.h"
#include "engine/import/scans/array_scans.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/scans/value_scale.h"
#include "engine/import/subjects/draft.h"
#include "engine/import/subjects/listed_measures.h"
#include "engine/import/subjects/units.h"
#include "engine/io/files.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <ranges>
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

/// Runs `step` and answers its questions of layout as they were answered in training.
template <typename Step>
auto answeringAsInTraining(Recipe& recipe, const Recipe& training, const Step& step) {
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

/// A file that has the model's variable holds one scan, however many other measures it has.
ScanSource scansOfNewFile(const std::filesystem::path& file, const Discovery& discovery, Recipe recipe,
                          const Recipe& training, const Job& job) {
    if (recipe.source.variable.empty() && !training.source.variable.empty() && isArrayFile(file) &&
        holdsMatrices(readVariables(file), training)) {
        recipe.source.variable = training.source.variable;
    }
    return answeringAsInTraining(recipe, training,
                                 [&] { return findScans({file}, discovery, recipe, LoneFile::Scan, job); });
}

/// Each scan's own name, after as many of its folders as it takes to tell it from its namesakes.
Texts distinctNames(const std::vector<ListedScan>& listed) {
    Texts names;
    std::vector<std::filesystem::path> above;
    std::map<std::string, std::vector<int>> namesakes;
    for (const ListedScan& scan : listed) {
        const ScanEntry& entry = scan.entry;
        names.push_back(entry.name.empty() ? fmt::format("{}_{}", entry.variable, entry.index) : entry.name);
        namesakes[names.back()].push_back(static_cast<int>(above.size()));
        above.push_back(entry.index > 0 ? entry.file : entry.file.parent_path());
    }
    for (const auto& [name, scans] : namesakes) {
        const auto distinct = [&, &scans = scans](const auto& items) {
            const auto some = itemsAt(items, scans);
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

/// Keeps the scans whose folder, variable or a word of whose name is the measure, and takes that word out of their
/// names. If there are none, it changes nothing and returns false.
bool keepScansNaming(const std::string& measure, std::vector<ScanEntry>& entries) {
    const QRegularExpression word(
        QStringLiteral(R"((^|[\W_])%1(?![^\W_]))").arg(QRegularExpression::escape(QString::fromStdString(measure))));
    std::vector<ScanEntry> kept;
    for (ScanEntry entry : entries) {
        const QString name = QString::fromStdString(entry.name);
        if (name.contains(word)) {
            const QString rest = QString(name).remove(word).remove(QRegularExpression(R"(^[\W_]+)"));
            entry.name = rest.isEmpty() ? fileName(entry.file.parent_path()) : rest.toStdString();
        } else if (entry.variable != measure && !contains(entry.file.parent_path(), utf8Path(measure))) {
            continue;
        }
        kept.push_back(std::move(entry));
    }
    if (kept.empty()) {
        return false;
    }
    entries = std::move(kept);
    return true;
}

/// Every scan is listed under its own name, and nothing is asked about the paths; a table only adds columns.
ScanList listUnlabelled(const std::vector<std::filesystem::path>& paths, Recipe& recipe, const Recipe& training,
                        const Job& job) {
    std::vector<ScanSource> sources;
    for (const auto& path : paths) {
        Recipe search = recipe;
        search.source.path = path;
        const Discovery discovery = discoverFiles(search, job);
        const auto& files = chosenFileSet(discovery).files;
        const std::size_t first = sources.size();
        sources.resize(first + files.size());
        parallelFor(std::ssize(files), [&](int index) {
            job.report("Opening the scans", index, std::ssize(files));
            sources[first + index] = scansOfNewFile(files[index], discovery, search, training, job.quiet());
        });
    }
    if (sources.empty()) {
        throw UsageError("Give the files of the scans.");
    }
    ScanSource all = sources.front();
    for (const ScanSource& source : sources | std::views::drop(1)) {
        append(all.entries, source.entries);
        append(all.inputs, source.inputs);
        all = {.entries = std::move(all.entries),
               .numbered = all.numbered && source.numbered,
               .inputs = std::move(all.inputs)};
    }
    const Texts& measures = (recipe.selection.measures.empty() ? training : recipe).selection.measures;
    const std::size_t given = all.entries.size();
    const bool ofOneMeasure = measures.size() == 1 && recipe.source.patterns.empty() && !all.table &&
                              keepScansNaming(measures.front(), all.entries);
    if (!ofOneMeasure && recipe.selection.measures.size() == 1 && recipe.source.patterns.empty() && !all.table) {
        throw Error("No scan's folder or name has the word '{}'. Give the files of all the measures together, or a "
                    "folder that holds them.",
                    measures.front());
    }
    const bool passesOver = all.entries.size() < given && recipe.selection.measures.empty();
    ScanList list = draftScanList(std::move(all), {}, recipe, UnexplainedPaths::Ignore);
    const bool named = !recipe.source.table.empty() || !recipe.source.patterns.empty() ||
                       (sources.size() == 1 && sources.front().stacked);
    Note unlisted{"The subject table has no row for some scans, so their age, sex, motion and site are not known",
                  {},
                  NoteKind::Warning};
    const Texts names = distinctNames(list.scans);
    for (std::size_t index = 0; index < names.size(); ++index) {
        ListedScan& scan = list.scans[index];
        if (scan.id.empty()) {
            unlisted.mentions.people.push_back(names[index]);
        }
        const MeasureId measure = ofOneMeasure ? MeasureId{measures.front()} : scan.identity.measure;
        // Who a scan is must not depend on which others are scored with it.
        if (scan.id.empty() || !named) {
            const std::string& name = names[index];
            const std::size_t own = name.rfind('/') + 1;
            scan.identity = levelsInPath(scan.entry.path);
            scan.identity.person = {withoutLabelledWords(name.substr(0, own)) + personInName(name.substr(own))};
        }
        scan.identity.measure = measure;
        scan.id = names[index];
    }
    list.unscanned.clear();
    list.notes.clear();
    if (passesOver) {
        list.notes.push_back({fmt::format(
            "The model is of the measure '{}', so only the {} of the {} scans whose paths name it are scored",
            measures.front(), names.size(), given)});
    }
    if (!unlisted.mentions.people.empty()) {
        list.notes.push_back(unlisted);
    }
    return list;
}

/// As importCohort() lists them, but for the answers that the model has.
ScanList listLabelled(const std::vector<std::filesystem::path>& paths, Recipe& recipe, const Recipe& training,
                      const Job& job) {
    if (paths.size() > 1) {
        throw UsageError("Give the one folder or file of the cohort.");
    }
    recipe.source.path = paths.empty() ? "" : paths.front();
    makePathsAbsolute(recipe.source);
    const Discovery discovery = discoverCohort(recipe, job);
    return answeringAsInTraining(recipe, training, [&] { return listScans(discovery, recipe, job); });
}

/// Among several measures, keeps the one that is given, or else the one that the model was trained on.
void keepModelsMeasure(ScanList& list, Recipe& recipe, const Recipe& training) {
    const Texts listed = listedMeasures(list);
    Texts& chosen = recipe.selection.measures;
    const Texts& own = training.selection.measures;
    if (chosen.empty() && !own.empty() && contains(listed, own.front())) {
        chosen = own;
    }
    if (chosenMeasures(chosen, listed).size() > 1) {
        throw Ambiguity("The scans are of several measures, and the model takes one.", "measure",
                        convertAll(listed, [](const std::string& name) {
                            return Ambiguity::Choice{name, "if the model was trained on this"};
                        }));
    }
    if (const Texts taken = chosenMeasures(chosen, listed);
        !taken.empty() && !own.empty() && taken.front() != own.front()) {
        list.notes.push_back({fmt::format("The model was trained on the measure '{}', and these scans are of '{}'",
                                          own.front(), taken.front()),
                              {},
                              NoteKind::Warning});
    }
    keepOneMeasure(list, recipe);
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
std::vector<LoadedScan> readNewFile(std::vector<ScanEntry> entries, const Recipe& recipe, const Atlas& model,
                                    const ScanReading& reading, const RegionSources& regions, const Job& job) {
    std::vector<ScanEntry*> unread(entries.size());
    std::ranges::transform(entries, unread.begin(), [](ScanEntry& entry) { return &entry; });
    const std::vector<InputFile> stacks =
        attachReaders(unread, recipe, job, recipe.source.atlas.empty() ? reading.labels : nullptr);
    const ScanLayout layout = decideLayout(entries, recipe, regions.expectedSizes, job);
    std::vector<LoadedScan> scans = loadScans(entries, layout, recipe, job);
    append(scans.front().inputs, stacks);
    scaleLikeTraining(scans, layout.form, recipe.source.scale, reading.recipe.source.scale);
    const Texts names = alignScans(scans);
    const auto count = static_cast<int>(scans.front().scan.connectivity.rows());
    std::vector<int> places =
        reading.labels && !regions.given && namesRegions(names) ? placesOfRegions(model, names) : std::vector{-1};
    if (std::ranges::count(places, -1) > 0) {
        AtlasChoice own = chooseAtlas({count, names, scans.front().positions}, regions);
        if (own.takenInOrder) {
            settleOrder(own, recipe.source.atlas, {});
        }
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

}  // namespace

ScanReading scanReadingOf(const Cohort& cohort) {
    const Recipe recipe = recipeOfMeasure(cohort.recipe, shownMeasure(cohort));
    const Source& source = recipe.source;
    ScanReading reading{{.source = {.siteColumn = source.siteColumn,
                                    .ageColumn = source.ageColumn,
                                    .sexColumn = source.sexColumn,
                                    .motionColumn = source.motionColumn,
                                    .atlas = isBuiltInAtlas(cohort.atlas->name) ? cohort.atlas->name : "",
                                    .regionRange = source.regionRange,
                                    .scale = cohort.correlations ? source.scale : Scale::Raw},
                         .cleaning = recipe.cleaning,
                         .selection = {.measures = recipe.selection.measures}}};
    if (contains(atlasOrderNames(), source.atlas)) {
        reading.recipe.source.atlas = source.atlas;
    }
    for (const std::string& name : recipe.target.covariates) {
        reading.recipe.target.covariates.push_back(cohort.columns[requireColumn(cohort.columns, name)]);
    }
    if (const TargetChoice& target = recipe.target; target.cut) {
        reading.recipe.target.labelColumn = target.labelColumn;
        reading.recipe.target.cut = target.cut;
    }
    for (const char* name : kLayoutOptions) {
        for (const std::string& value : recipeOption(name).values(recipe)) {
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
    const bool asCohort = labels == Labels::Required || !recipe.source.scanList.empty();
    ScanList list = (asCohort ? listLabelled : listUnlabelled)(paths, recipe, reading.recipe, job);
    keepModelsMeasure(list, recipe, reading.recipe);
    Enrolment enrolment =
        labels == Labels::Required ? enrolScans(std::move(list), recipe) : enrolSubjects(std::move(list), recipe);
    takeTrainingColumns(enrolment.cohort, reading.recipe, given, recipe);

    const std::vector<ScanEntry>& entries = enrolment.entries;
    const auto files = groupedBy(indicesBelow(std::ssize(entries)), [&](int scan) { return entries[scan].file; });
    std::vector<LoadedScan> scans(entries.size());
    parallelFor(std::ssize(files), [&](int file) {
        job.report("Reading the scans", file, std::ssize(files));
        Recipe own = recipe;
        std::vector<LoadedScan> read = answeringAsInTraining(own, reading.recipe, [&] {
            return readNewFile(itemsAt(entries, files[file]), own, atlas, reading, regions, job.quiet());
        });
        for (std::size_t scan = 0; scan < read.size(); ++scan) {
            scans[files[file][scan]] = std::move(read[scan]);
        }
    });

    Cohort& cohort = enrolment.cohort;
    takeStock(cohort, scans);
    attachScans(cohort, std::move(scans), {.atlas = atlas, .files = regions.files}, recipe.cleaning);
    cohort.correlations = reading.recipe.source.scale != Scale::Raw;
    append(cohort.notes, missingValueNotes(cohort));
    cohort.recipe = std::move(recipe);
    if (labels == Labels::Required) {
        assignUnits(cohort, cohort.recipe.source);
        return chooseSubjects(cohort, {});
    }
    keepChosenVisit(cohort);
    for (Subject& subject : cohort.subjects) {
        subject.unit = subject.person().name;
    }
    cohort.name = "New scans";
    cohort.groups = {"new"};
    assignCovariates(cohort);
    return std::move(cohort);
}

}  // namespace cohortex
