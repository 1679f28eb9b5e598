#include "engine/store/models/model_file.h"

#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/model/method.h"
#include "engine/store/cohort_record.h"
#include "engine/store/migration.h"
#include "engine/store/record_codec.h"

#include <algorithm>

namespace cohortex {
namespace {

constexpr std::string_view kModelSignature = "Cohortex model\n";

Record::Value onlyChild(Record record) {
    return std::vector<Record>{std::move(record)};
}

Predictor predictorFromRecord(const Record& record) {

    using Numbers = std::vector<double>;
    const auto& method = record.get<std::string>("method");
    return {.cohortName = record.get<std::string>("cohort"),
            .simulated = record.integer("simulated") != 0,
            .atlas = std::make_shared<Atlas>(atlasFromRecord(record.child("atlas"))),
            .groups = record.get<Texts>("groups"),
            .positiveGroup = record.integer("positive-group"),
            .method = method,
            .settings = Settings(record.child("settings")),
            .numerics = record.getOr("numerics", record.get<std::string>("version")),
            .seed = static_cast<std::uint64_t>(record.get<double>("seed")),
            .model = findMethod(method).restore(record.child("weights")),
            .knownIds = record.get<Texts>("known-ids"),
            .knownGroups = record.get<std::vector<int>>("known-groups"),
            .calibration = {record.get<Numbers>("calibration-slopes"), record.get<Numbers>("calibration-intercepts")},
            .heldOutMetric = record.get<double>("held-out-auc"),
            .nearChance = record.integer("near-chance") != 0,
            .norms = {record.get<Matrix>("mean"), record.get<Numbers>("distances"), record.get<Numbers>("mismatches"),
                      record.integer("shortest-scan")},
            .consensus = record.get<std::vector<int>>("consensus"),
            .communityCount = record.integer("communities"),
            .scoreName = record.getOr<std::string>("score-name", {}),
            .knownScores = record.getOr<Numbers>("known-scores", {}),
            .reach = record.getOr("reach", 0.0)};
}

bool partsFitTogether(const Predictor& predictor) {
    const auto allBelow = [](const std::vector<int>& values, std::size_t limit) {
        return std::ranges::all_of(values, [limit](int value) { return value >= 0 && value < limit; });
    };
    const std::size_t groups = predictor.groups.size();
    const std::size_t known = predictor.knownIds.size();
    const int regions = predictor.atlas->size();
    const ScanNorms& norms = predictor.norms;
    return known > 1 && (!predictor.predictsScore() || predictor.knownScores.size() == known) &&
           predictor.knownGroups.size() == known && norms.distances.size() == known &&
           norms.mismatches.size() == known && allBelow(predictor.knownGroups, groups) &&
           allBelow({predictor.positiveGroup}, groups) && predictor.calibration.slopes.size() == groups &&
           predictor.calibration.intercepts.size() == groups && norms.mean.rows() == regions &&
           norms.mean.cols() == regions && predictor.consensus.size() == regions &&
           predictor.communityCount <= findParameter("communities").maximum &&
           allBelow(predictor.consensus, std::max(predictor.communityCount, 0));
}

}  // namespace

Record modelRecord(const SavedModel& model) {
    const Predictor& predictor = model.predictor;
    const auto& labels = model.reading.labels;
    return withFormat({{{"label-volume", labels ? Records{labelVolumeRecord(*labels)} : Records()},
                        {"version", std::string(COHORTEX_VERSION)},
                        {"numerics", predictor.numerics},
                        {"reading", onlyChild(recipeRecord(model.reading.recipe))},
                        {"cohort", predictor.cohortName},
                        {"simulated", predictor.simulated ? 1.0 : 0.0},
                        {"atlas", onlyChild(atlasRecord(*predictor.atlas))},
                        {"groups", predictor.groups},
                        {"positive-group", static_cast<double>(predictor.positiveGroup)},
                        {"method", predictor.method},
                        {"settings", onlyChild(predictor.settings.record())},
                        {"seed", static_cast<double>(predictor.seed)},
                        {"weights", onlyChild(predictor.model->record())},
                        {"known-ids", predictor.knownIds},
                        {"known-groups", predictor.knownGroups},
                        {"calibration-slopes", predictor.calibration.slopes},
                        {"calibration-intercepts", predictor.calibration.intercepts},
                        {"held-out-auc", predictor.heldOutMetric},
                        {"near-chance", predictor.nearChance ? 1.0 : 0.0},
                        {"mean", predictor.norms.mean},
                        {"distances", predictor.norms.distances},
                        {"mismatches", predictor.norms.mismatches},
                        {"shortest-scan", static_cast<double>(predictor.norms.shortestScan)},
                        {"score-name", predictor.scoreName},
                        {"known-scores", predictor.knownScores},
                        {"reach", predictor.reach},
                        {"consensus", predictor.consensus},
                        {"communities", static_cast<double>(predictor.communityCount)}}});
}

SavedModel modelFromRecord(Record record) {
    record = upgraded(Stored::Model, std::move(record));
    SavedModel model{predictorFromRecord(record), {restoreRecipe(record.child("reading"))}};
    for (const Record& labels : record.getOr<Records>("label-volume", {})) {
        model.reading.labels = std::make_shared<const LabelVolume>(restoreLabelVolume(labels));
    }
    if (!partsFitTogether(model.predictor)) {
        throw Error("The model is damaged: its parts do not fit together.");
    }
    return model;
}

std::string modelFileContents(const Record& record) {
    return std::string(kModelSignature) + encodeRecord(record);
}

SavedModel readModelFile(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    if (!bytes.starts_with(kModelSignature)) {
        throw Error("{} is not a Cohortex model. Make one with 'cohortex train', or on the New person page.",
                    utf8(path));
    }
    try {
        return modelFromRecord(decodeRecord(std::string_view(bytes).substr(kModelSignature.size())));
    } catch (const Error& error) {
        throw Error("Cannot open {}. {}", utf8(path), error.what());
    }
}

}  // namespace cohortex
