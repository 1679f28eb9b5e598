#include "engine/store/models/model_file.h"

#include "engine/analysis/prediction/normative_model.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/model/method.h"
#include "engine/store/migration.h"
#include "engine/store/record_codec.h"

#include <algorithm>
#include <set>

namespace cohortex {
namespace {

constexpr std::string_view kModelSignature = "Cohortex model\n";

Record::Value onlyChild(Record record) {
    return std::vector<Record>{std::move(record)};
}

Record keptRecord(const KeptPeople& kept) {
    return {{{"subjects", convertAll(kept.subjects, subjectRecord)},
             {"columns", kept.columns},
             {"without-fold", convertAll(kept.withoutFold, &Model::record)}}};
}

KeptPeople restoreKept(const Record& record, const Predictor& predictor, const Scans& scans) {
    KeptPeople kept{convertAll(record.get<Records>("subjects"), subjectFromRecord), record.get<Texts>("columns"),
                    convertAll(record.get<Records>("without-fold"), findMethod(predictor.method).family->restore)};
    requireMatch(predictor.heldOut && kept.subjects.size() == predictor.knownIds.size() &&
                 scans.size() == kept.subjects.size() && kept.withoutFold.size() == kCalibrationFolds);
    for (std::size_t known = 0; Subject & subject : kept.subjects) {
        subject.observation.scan = scans[known++];
        requireMatch(subject.connectivity().rows() == predictor.atlas->size() &&
                     subject.attributes.size() == kept.columns.size());
    }
    return kept;
}

/// A model of format 1 has none of these.
void restoreContext(Predictor& predictor, const Record& record, const Scans& scans) {
    const int known = static_cast<int>(predictor.knownIds.size());
    for (const Record& scores : record.getOr<Records>("held-out", {})) {
        predictor.heldOut = restoreHeldOut(scores, known, static_cast<int>(predictor.groups.size()));
    }
    for (const Record& reference : record.getOr<Records>("reference", {})) {
        predictor.reference = std::make_shared<const NormativeModel>(reference);
        checkIndices(predictor.reference->members(), predictor.heldOut ? known : 0);
    }
    for (const Record& kept : record.getOr<Records>("kept", {})) {
        predictor.kept = restoreKept(kept, predictor, scans);
    }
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
            .knownPeople = record.getOr<Texts>("known-people", {}),
            .knownGroups = record.get<std::vector<int>>("known-groups"),
            .sexes = record.getOr<Texts>("sexes", {}),
            .sexTitles = record.getOr<Texts>("sex-titles", {}),
            .calibration = {record.get<Numbers>("calibration-slopes"), record.get<Numbers>("calibration-intercepts")},
            .heldOutMetric = record.get<double>("held-out-auc"),
            .nearChance = record.integer("near-chance") != 0,
            .norms = {record.get<Matrix>("mean"), record.get<Numbers>("distances"), record.get<Numbers>("mismatches"),
                      record.integer("shortest-scan"), record.getOr("signatures", Matrix())},
            .referenceGroup = static_cast<int>(record.getOr<double>("reference-group", Predictor::kEverybody)),
            .communitySettings =
                Settings(record.fields.contains("community-settings") ? record.child("community-settings") : Record()),
            .consensus = record.get<std::vector<int>>("consensus"),
            .referenceCommunities = record.getOr("reference-communities", record.get<std::vector<int>>("consensus")),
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
           std::set(predictor.consensus.begin(), predictor.consensus.end()).size() == predictor.communityCount &&
           allBelow(predictor.consensus, predictor.communityCount) &&
           predictor.referenceCommunities.size() == regions &&
           allBelow(predictor.referenceCommunities, predictor.communityCount) &&
           allBelow({predictor.referenceGroup + 1}, groups + 1) &&
           predictor.sexes.size() == predictor.sexTitles.size() &&
           (predictor.knownPeople.empty() || predictor.knownPeople.size() == known) &&
           (norms.signatures.size() == 0 ||
            (norms.signatures.rows() == known && norms.signatures.cols() == kSignatureSums));
}

}  // namespace

Record modelOutline(const SavedModel& model) {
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
                        {"signatures", predictor.norms.signatures},
                        {"known-people", predictor.knownPeople},
                        {"sexes", predictor.sexes},
                        {"sex-titles", predictor.sexTitles},
                        {"held-out", predictor.heldOut ? Records{heldOutRecord(*predictor.heldOut)} : Records()},
                        {"reference-group", static_cast<double>(predictor.referenceGroup)},
                        {"reference", predictor.reference ? Records{predictor.reference->record()} : Records()},
                        {"kept", predictor.kept ? Records{keptRecord(*predictor.kept)} : Records()},
                        {"community-settings", onlyChild(predictor.communitySettings.record())},
                        {"reference-communities", predictor.referenceCommunities},
                        {"consensus", predictor.consensus},
                        {"communities", static_cast<double>(predictor.communityCount)}}});
}

SavedModel modelFromOutline(Record outline, const Scans& scans) {
    outline = upgraded(Stored::Model, std::move(outline));
    SavedModel model{predictorFromRecord(outline), {restoreRecipe(outline.child("reading"))}};
    for (const Record& labels : outline.getOr<Records>("label-volume", {})) {
        model.reading.labels = std::make_shared<const LabelVolume>(restoreLabelVolume(labels));
    }
    if (!partsFitTogether(model.predictor)) {
        throw Error("The model is damaged: its parts do not fit together.");
    }
    model.predictor.correlations = model.reading.recipe.source.scale != Scale::Raw;
    restoreContext(model.predictor, outline, scans);
    return model;
}

Record modelRecord(const SavedModel& model) {
    Record record = modelOutline(model);
    record.fields["scans"] = convertAll(model.predictor.members().subjects, [](const Subject& subject) {
        const Scan& scan = *subject.observation.scan;
        return scanRecord({scan.connectivity, scan.timePoints, scan.shrinkage});
    });
    return record;
}

SavedModel modelFromRecord(Record record) {
    const auto share = [](const Record& scan) { return std::make_shared<const Scan>(scanFromRecord(scan)); };
    const Scans scans = record.fields.contains("scans") ? convertAll(record.get<Records>("scans"), share) : Scans();
    return modelFromOutline(std::move(record), scans);
}

std::string modelFileContents(const Record& record) {
    return std::string(kModelSignature) + encodeRecord(record);
}

SavedModel readModelFile(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    if (!bytes.starts_with(kModelSignature)) {
        throw Error("{} is not a Cohortex model. Make one with 'cohortex train', or on the Person page.", utf8(path));
    }
    try {
        return modelFromRecord(decodeRecord(std::string_view(bytes).substr(kModelSignature.size())));
    } catch (const Error& error) {
        throw Error("Cannot open {}. {}", utf8(path), error.what());
    }
}

}  // namespace cohortex
