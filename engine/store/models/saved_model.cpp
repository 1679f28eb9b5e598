#include "engine/store/models/saved_model.h"

#include "engine/analysis/prediction/training.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/parallel.h"
#include "engine/import/regions/model_regions.h"
#include "engine/store/project/loading.h"
#include "engine/store/project/project.h"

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
        parallelFor(cohort.size(), [&](int index) {
            Scan scan = rearrangedScan(*cohort.subjects[index].observation.scan, places);
            if (fromFisherZ) {
                scan.connectivity = scan.connectivity.unaryExpr([](float z) { return std::tanh(z); });
                scan.connectivity.diagonal().setOnes();
            }
            cohort.subjects[index].observation.scan = std::make_shared<const Scan>(std::move(scan));
        });
    }
    cohort.atlas = atlas;
}

}  // namespace

SavedModel trainModel(const Cohort& cohort, const StudyPlan& plan, const Job& job, const Settings& communities) {
    return {trainPredictor(cohort, plan, job, communities), scanReadingOf(cohort)};
}

Cohort readScansFor(const SavedModel& model, const std::vector<std::filesystem::path>& paths, Recipe given,
                    Labels labels, const Job& job) {
    if (labels == Labels::Required) {
        given.target = targetFor(model, given.target);
    }
    if (given.source.demo || (paths.size() == 1 && isProjectFile(paths.front()))) {
        given.source.path = given.source.demo ? "" : paths.front();
        const std::optional<Scale> scale = std::exchange(given.source.scale, std::nullopt);
        return conformedTo(model, loadCohort(given, job), scale, job);
    }
    Cohort scans = importNewScans(paths, *model.predictor.atlas, model.reading, given, labels, job);
    readCovariatesAs(model.predictor.covariates, scans);
    return scans;
}

Cohort conformedTo(const SavedModel& model, Cohort cohort, std::optional<Scale> scale, const Job& job) {
    const Recipe& training = model.reading.recipe;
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
        return readScansFor(model, {again.source.path}, again, Labels::Required, job);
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

}  // namespace cohortex
