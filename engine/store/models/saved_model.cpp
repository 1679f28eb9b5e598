#include "engine/store/models/saved_model.h"

#include "engine/analysis/prediction/training.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/measure_options.h"
#include "engine/cohort/region_edits.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/visits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/import/regions/model_regions.h"
#include "engine/model/method.h"
#include "engine/store/project/loading.h"
#include "engine/store/project/project.h"

#include <functional>
#include <ranges>

namespace cohortex {
namespace {

/// With the model's score and cut, wherever `given` is silent.
TargetChoice targetFor(const SavedModel& model, TargetChoice given) {
    const std::optional<Threshold>& cut = model.reading.recipe.target.cut;
    if (given.takesLabels() && given.labelColumn.empty() && (model.predictor.continuous || cut)) {
        given.labelColumn = model.predictor.targetName;
        given.kind = LabelKind::Score;
    }
    if (given.cut && given.labelColumn.empty()) {
        throw UsageError("--cut parts a score, and this model was trained on groups. Name the score with --target.");
    }
    if (given.kind == LabelKind::Score && !given.cut) {
        given.cut = cut;
    }
    return given;
}

bool isReadAlike(const Cohort& cohort, const Recipe& training) {
    const auto filters = [](Cleaning cleaning) {
        cleaning.repetitionTime = cleaning.usualRepetitionTime = std::nullopt;
        return cleaning;
    };
    const Source& source = cohort.recipe.source;
    const bool series = cohort.subjects.front().observation.scan->timePoints > 0;
    return (!series || filters(cohort.recipe.cleaning) == filters(training.cleaning)) &&
           (source.regionRange == training.source.regionRange || source.regionRange.empty()) &&
           (source.variable == training.source.variable || source.variable.empty() || training.source.variable.empty());
}

/// A region that the cohort dropped stays a gap, which the model fills.
void takeModelsRegions(Cohort& cohort, const std::shared_ptr<const Atlas>& atlas, bool fromFisherZ) {
    Atlas undropped = *cohort.atlas;
    std::ranges::copy_if(atlas->regions, std::back_inserter(undropped.regions),
                         [&](const Region& region) { return contains(cohort.recipe.source.dropRegions, region.name); });
    std::vector<int> places = *cohort.atlas == *atlas ? indicesBelow(atlas->size()) : placesInScans(*atlas, undropped);
    std::ranges::replace_if(places, [&](int place) { return place >= cohort.regionCount(); }, -1);
    if (fromFisherZ || places != indicesBelow(cohort.regionCount())) {
        const auto conformed = [&](const Scan& own) {
            Scan scan = rearrangedScan(own, places);
            if (fromFisherZ) {
                scan.connectivity = scan.connectivity.unaryExpr([](float z) { return std::tanh(z); });
                scan.connectivity.diagonal().setOnes();
            }
            return scan;
        };
        parallelFor(cohort.size(), [&](int index) { changeScans(cohort.subjects[index], conformed); });
    }
    cohort.atlas = atlas;
}

void requireSingleScans(const Cohort& cohort) {
    if (analysesChange(cohort)) {
        throw Error("A saved model scores single scans, and this cohort holds each person's change. Choose one visit.");
    }
}

Cohort readMeasureFiles(const SavedModel& model, const std::vector<std::filesystem::path>& paths, const Recipe& given,
                        Labels labels, const Job& job) {
    Cohort scans = importNewScans(paths, *model.predictor.atlas, model.reading, given, labels, job);
    requireSingleScans(scans);
    readCovariatesAs(model.predictor.covariates, scans);
    return scans;
}

Cohort conformMeasure(const SavedModel& model, Cohort cohort, std::optional<Scale> scale, const Job& job) {
    requireSingleScans(cohort);
    const Recipe& training = model.reading.recipe;

    cohort.recipe = recipeOfMeasure(cohort.recipe, shownMeasure(cohort));
    if (!isReadAlike(cohort, training)) {
        Recipe again = cohort.recipe;
        if (again.source.asImported || again.source.demo) {
            throw Error("These scans were cleaned or read otherwise than the model's. Give their files in place of the "
                        "project.");
        }
        again.cleaning = {.repetitionTime = again.cleaning.repetitionTime};
        again.source.regionRange.clear();
        again.source.variable.clear();
        again.source.dropRegions.clear();
        again.target = targetFor(model, again.target);
        return readMeasureFiles(model, {again.source.path}, again, Labels::Required, job);
    }
    if (cohort.hasContinuousTarget() && training.target.cut) {
        cohort = applyChoices(cohort, {targetFor(model, cohort.recipe.target)});
    }
    if (cohort.correlations != model.predictor.correlations) {
        throw Error("The model was trained on {}, and this cohort holds {}.",
                    cohort.correlations ? "counts or statistics" : "correlations",
                    cohort.correlations ? "correlations" : "counts or statistics");
    }
    const bool mayBeFisherZ = training.source.scale == Scale::FisherZ && cohort.recipe.source.scale == Scale::R;
    if (mayBeFisherZ && !scale) {
        throw Ambiguity("The model's training files held Fisher z, and this cohort's were read as correlations.",
                        "scale", {{"fisher-z", "these files hold Fisher z too"}, {"r", "they hold correlations"}});
    }
    takeModelsRegions(cohort, model.predictor.atlas, mayBeFisherZ && scale == Scale::FisherZ);
    readCovariatesAs(model.predictor.covariates, cohort);
    return cohort;
}

/// What the model asks of the scans of one of its measures, counted from 0.
SavedModel partOfModel(const SavedModel& model, int measure) {
    SavedModel part{model.predictor, model.reading};
    if (measure > 0) {
        part.reading = model.otherMeasures[measure - 1].reading;
        part.predictor.atlas = model.otherMeasures[measure - 1].atlas;
        part.predictor.correlations = part.reading.recipe.source.scale != Scale::Raw;
    }
    return part;
}

/// The scans' names for a combined model's measures, in its order. They are its own, unless others are `given`.
Texts namesOfModelsMeasures(const Texts& own, const Texts& given) {
    Texts names;
    for (const std::string& value : given) {
        append(names, contains(own, value) ? Texts{value} : splitText(value, ','));
    }
    if (names.empty() || std::ranges::is_permutation(names, own)) {
        return own;
    }
    if (names.size() != own.size()) {
        throw UsageError("The model combines the measures {}. --measure must give their names here, in that order.",
                         spokenList(own));
    }
    return names;
}

/// Reads each measure of a combined model, and joins them by person.
Cohort joinForModel(const SavedModel& model, const Texts& names, const Recipe& given,
                    const std::function<Cohort(const SavedModel& part, const std::string& name)>& read) {
    std::vector<CohortPtr> measures;
    for (const std::string& name : names) {
        try {
            measures.push_back(std::make_shared<const Cohort>(read(partOfModel(model, std::ssize(measures)), name)));
        } catch (const Ambiguity&) {
            throw;
        } catch (const Error& error) {
            throw Error("The model combines the measures {}. {}: {}", spokenList(*model.predictor.measures), name,
                        error.what());
        }
    }
    Cohort joined = joinMeasures(measures);
    joined.recipe = recipeOfMeasures(given, convertAll(measures, &Cohort::recipe));
    joined.recipe.selection.measures = names;
    return joined;
}

Cohort conformOpenCohort(const SavedModel& model, const Cohort& cohort, const Texts& given, std::optional<Scale> scale,
                         const Job& job) {
    const auto conform = [&](const SavedModel& part, const std::string& name) {
        return conformMeasure(part, applyChoices(cohort, {.selection = {.measures = {name}}}), scale, job);
    };
    if (const auto& own = model.predictor.measures) {
        return joinForModel(model, namesOfModelsMeasures(*own, given), cohort.recipe, conform);
    }
    if (cohort.measures.empty()) {
        return conformMeasure(model, cohort, scale, job);
    }
    if (const Texts& own = model.reading.recipe.selection.measures;
        given.empty() && !own.empty() && contains(measureNames(cohort), own.front())) {
        return conform(model, own.front());
    }
    requireChosenMeasure(cohort);
    return conform(model, shownMeasure(cohort));
}

}  // namespace

std::string SavedModel::summary() const {
    const Texts& own = reading.recipe.selection.measures;
    return predictor.summary() +
           (predictor.measures || own.empty() ? "" : fmt::format(" Its measure is {}.", own.front()));
}

bool SavedModel::takesAsTheyAre(const Cohort& cohort) const {
    const Texts& own = reading.recipe.selection.measures;
    const std::string shown = shownMeasure(cohort);
    const bool ofItsMeasures = predictor.measures ? measureNames(cohort) == *predictor.measures
                                                  : own.empty() || shown.empty() || shown == own.front();
    return ofItsMeasures && *cohort.atlas == *predictor.atlas && cohort.correlations == predictor.correlations &&
           cohort.recipe.cleaning == reading.recipe.cleaning;
}

SavedModel trainModel(const Cohort& cohort, const StudyPlan& plan, const Job& job, const Settings& communities) {
    requireSingleScans(cohort);
    if (!cohort.measures.empty() && !findMethod(plan.methods.front()).family->readsScans) {
        return trainModel(shownMeasureAlone(cohort), plan, job, communities);
    }
    SavedModel model{trainPredictor(cohort, plan, job, communities), scanReadingOf(cohort)};
    for (const CohortPtr& measure : cohort.measures | std::views::drop(1)) {
        model.otherMeasures.push_back({measure->atlas, scanReadingOf(*measure)});
    }
    return model;
}

Cohort readScansFor(const SavedModel& model, const std::vector<std::filesystem::path>& paths, Recipe given,
                    Labels labels, const Job& job) {
    if (labels == Labels::Required) {
        given.target = targetFor(model, given.target);
    }
    if (given.source.demo || (paths.size() == 1 && isProjectFile(paths.front()))) {
        given.source.path = given.source.demo ? "" : paths.front();
        const std::optional<Scale> scale = std::exchange(given.source.scale, std::nullopt);
        return conformOpenCohort(model, loadCohort(given, job), given.selection.measures, scale, job);
    }
    if (!model.predictor.measures) {
        return readMeasureFiles(model, paths, given, labels, job);
    }
    const Texts names = namesOfModelsMeasures(*model.predictor.measures, given.selection.measures);
    requireKnownMeasures(given, names);
    return joinForModel(model, names, given, [&](const SavedModel& part, const std::string& name) {
        Recipe own = recipeOfMeasure(given, name);
        if (name != names.front()) {
            own.selection.balance.clear();
            own.selection.exclude.clear();
        }
        try {
            return readMeasureFiles(part, paths, own, labels, job);
        } catch (const Ambiguity& question) {
            throw questionAboutMeasure(question, name);
        }
    });
}

Cohort conformedTo(const SavedModel& model, const Cohort& cohort, std::optional<Scale> scale, const Job& job) {
    return conformOpenCohort(model, cohort, {}, scale, job);
}

}  // namespace cohortex
