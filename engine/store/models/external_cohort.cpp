#include "engine/store/models/external_cohort.h"

#include "engine/cohort/choices.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/import/ambiguity.h"
#include "engine/import/files/name_words.h"
#include "engine/import/import_cohort.h"
#include "engine/import/regions/model_regions.h"
#include "engine/io/csv_writer.h"
#include "engine/io/files.h"
#include "engine/model/classification.h"
#include "engine/store/models/model_file.h"
#include "engine/store/project/project.h"
#include "engine/store/run_description.h"
#include "engine/store/tables/result_tables.h"

#include <QRegularExpression>
#include <set>

namespace cohortex {

namespace {

constexpr int kFewestValidated = 6;
constexpr const char* kTrainedOnReason = "Was in the model's training set";

/// For each of the cohort's groups, the model's.
std::vector<int> matchingGroups(const Predictor& predictor, const Cohort& cohort, const std::string& positive) {
    const bool pairs = predictor.groups.size() == 2 && cohort.groupCount() == 2;
    const auto withPositive = [&](int group) {
        std::vector places(2, 1 - predictor.positiveGroup);
        places[group] = predictor.positiveGroup;
        return places;
    };
    const auto placeIn = [](const Texts& groups, const std::string& name) {
        return static_cast<int>(std::ranges::find(groups, valueKey(name), valueKey) - groups.begin());
    };
    std::vector<int> places =
        convertAll(cohort.groups, [&](const std::string& name) { return placeIn(predictor.groups, name); });
    const bool named = cohort.groupCount() > 1 && std::ranges::count(places, std::ssize(predictor.groups)) == 0;
    // Two studies may give the same codes to opposite groups, but not the same words.
    if (pairs && !positive.empty() && (!named || parseNumber(cohort.groups.front()))) {
        // The cohort was made with this option, unless it is the answer to a question.
        const int given = placeIn(cohort.groups, positive);
        return withPositive(given < 2 ? given : cohort.positiveGroup);
    }
    if (named) {
        return places;
    }
    if (!pairs) {
        throw Error("The model knows the groups {}, and this cohort has {}. Keep only the model's groups, and give "
                    "them its names.",
                    shortList(predictor.groups), shortList(cohort.groups));
    }
    throw Ambiguity(fmt::format("The model tells '{}' from '{}', and this cohort names its groups otherwise.",
                                predictor.groups[predictor.positiveGroup],
                                predictor.groups[1 - predictor.positiveGroup]),
                    kPositiveQuestion, convertAll(cohort.groups, [&](const std::string& group) {
                        return Ambiguity::Choice{group, fmt::format("these are the model's '{}'",
                                                                    predictor.groups[predictor.positiveGroup])};
                    }));
}

void takeModelsGroups(Cohort& cohort, const Predictor& predictor, const std::string& positive, Texts& remarks) {
    if (predictor.predictsScore() != cohort.predictsScore()) {
        throw Error("The model predicts {}.",
                    predictor.predictsScore()
                        ? fmt::format("the score '{}', and this cohort has groups. Choose its score as the target",
                                      predictor.scoreName)
                        : "groups, and this cohort has a score. Choose its column of groups");
    }
    if (predictor.predictsScore()) {
        return;
    }
    const std::vector<int> places = matchingGroups(predictor, cohort, positive);
    for (Subject& subject : cohort.subjects) {
        subject.group = places[subject.group];
    }
    Texts names = predictor.groups;
    for (int group = 0; group < cohort.groupCount(); ++group) {
        names[places[group]] = cohort.groups[group];
    }
    if (names != predictor.groups) {
        remarks.push_back(fmt::format("The group '{}' is taken for the model's '{}'.", names[predictor.positiveGroup],
                                      predictor.groups[predictor.positiveGroup]));
    }
    cohort.groups = names;
    cohort.positiveGroup = predictor.positiveGroup;
}

void takeModelsRegions(Cohort& cohort, const SavedModel& model) {
    if (const bool raw = model.reading.recipe.source.scale == Scale::Raw; raw == cohort.correlations) {
        throw Error("The model was trained on {}, and this cohort holds {}.",
                    raw ? "counts or statistics" : "correlations", raw ? "correlations" : "counts or statistics");
    }
    if (*cohort.atlas == *model.predictor.atlas) {
        return;
    }
    const std::vector<int> places = placesInScans(*model.predictor.atlas, *cohort.atlas);
    parallelFor(cohort.size(), [&](int index) {
        auto& scan = cohort.subjects[index].observation.scan;
        scan = std::make_shared<const Scan>(rearrangedScan(*scan, places));
    });
    cohort.atlas = model.predictor.atlas;
}

/// Equal for "sub-0041_ses-2" and "41".
std::string personKey(const std::string& id) {
    static const QRegularExpression padding("^sub(ject|j)?|(?<![0-9])0+(?=[0-9])");
    return QString::fromStdString(nameKey(withoutVisit(id))).remove(padding).toStdString();
}

/// Pairs of a subject and the training subject with the same ID.
std::vector<std::array<int, 2>> namesakesOf(const Predictor& predictor, const Cohort& cohort) {
    std::map<std::string, int> known;
    for (int index = 0; index < std::ssize(predictor.knownIds); ++index) {
        known.emplace(personKey(predictor.knownIds[index]), index);
    }
    std::vector<std::array<int, 2>> namesakes;
    for (int index = 0; index < cohort.size(); ++index) {
        if (const auto found = known.find(personKey(cohort.subjects[index].person().name)); found != known.end()) {
            namesakes.push_back({index, found->second});
        }
    }
    return namesakes;
}

/// Two studies may both count from sub-01. Their namesakes' groups or scores then agree no more than by chance, which
/// a follow-up of the same people would not show.
bool areStrangers(const std::vector<std::array<int, 2>>& namesakes, const Predictor& predictor, const Target& target) {
    constexpr std::size_t kFewestToTell = 10;
    constexpr double kMostChanceCorrelation = 0.25;
    constexpr double kMostChanceAgreement = 0.7;
    if (namesakes.size() < kFewestToTell) {
        return false;
    }
    Eigen::VectorXf own(namesakes.size());
    Eigen::VectorXf known(namesakes.size());
    for (int row = 0; const auto& [subject, trained] : namesakes) {
        own[row] = static_cast<float>(target.isScore() ? target.scores[subject] : target.groups[subject]);
        known[row++] =
            static_cast<float>(target.isScore() ? predictor.knownScores[trained] : predictor.knownGroups[trained]);
    }
    return target.isScore() ? correlationOf(own, known) < kMostChanceCorrelation
                            : own.cwiseEqual(known).cast<double>().mean() < kMostChanceAgreement;
}

void leaveOutTrainingSubjects(Cohort& cohort, const Predictor& predictor, bool sameIdsAreOthers, Texts& remarks) {
    std::vector<int> repeats(cohort.size());
    parallelFor(cohort.size(), [&](int index) {
        repeats[index] = repeatedScan(predictor.norms, *cohort.subjects[index].observation.scan);
    });
    std::set<std::string> known;
    for (int index = 0; index < cohort.size(); ++index) {
        if (repeats[index] >= 0) {
            known.insert(cohort.subjects[index].unit);
        }
    }
    const auto left = [&] {
        return std::ranges::count_if(cohort.subjects, [&](const Subject& one) { return !known.contains(one.unit); });
    };
    if (left() < kFewestValidated) {
        throw Error("The model was trained on {} of this cohort's {} scans, which leaves too few to test it on.",
                    cohort.size() - left(), cohort.size());
    }
    // Every simulated cohort has the same IDs.
    const auto namesakes = cohort.simulated ? std::vector<std::array<int, 2>>() : namesakesOf(predictor, cohort);
    if (!namesakes.empty() && (sameIdsAreOthers || areStrangers(namesakes, predictor, Target::of(cohort)))) {
        remarks.push_back(
            fmt::format("{} subjects have the ID of a training subject, and are taken for other people{}.",
                        namesakes.size(), sameIdsAreOthers ? "" : ", since what is known of them does not agree"));
    } else {
        for (const auto& [subject, trained] : namesakes) {
            known.insert(cohort.subjects[subject].unit);
        }
    }
    if (left() < kFewestValidated) {
        throw Ambiguity("Nearly everybody here has the ID of one of the model's training subjects, with another scan. "
                        "If they are the same people, they cannot test it.",
                        kSameIdsQuestion, {{kOtherPeopleAnswer, "the two studies only number their people alike"}});
    }
    remarks.push_back(known.empty()
                          ? fmt::format("None of the {} subjects was found in the model's training set.", cohort.size())
                          : fmt::format("Left out because the model was trained on them: {}. That leaves {} subjects.",
                                        cohort.size() - left(), left()));
    std::erase_if(cohort.subjects, [&](const Subject& subject) {
        if (known.contains(subject.unit)) {
            cohort.excluded.push_back({subject.id, {kTrainedOnReason}, ExclusionKind::TrainedOn});
        }
        return known.contains(subject.unit);
    });
}

}  // namespace

Recipe recipeForValidation(const SavedModel& model, Recipe given) {
    Source& source = given.source;
    const Recipe& own = model.reading.recipe;
    if (given.target.labelColumn.empty() && model.predictor.predictsScore()) {
        given.target.labelColumn = model.predictor.scoreName;
        given.target.kind = LabelKind::Score;
    }
    if (own.target.cut && !given.target.cut &&
        (given.target.labelColumn.empty() || given.target.kind == LabelKind::Score)) {
        given.target.labelColumn = given.target.labelColumn.empty() ? own.target.labelColumn : given.target.labelColumn;
        given.target.kind = LabelKind::Score;
        given.target.cut = own.target.cut;
    }
    for (const std::string& name : own.target.covariates) {
        if (std::ranges::count(given.target.covariates, name) == 0 &&
            model.predictor.settings.text("regress") != "none") {
            given.target.covariates.push_back(name);
        }
    }
    if (source.demo || source.asImported || isProjectFile(source.path)) {
        return given;
    }

    source.regionRange = source.regionRange.empty() ? own.source.regionRange : source.regionRange;
    if (!given.cleaning.any() && own.cleaning.any()) {
        const auto seconds = std::exchange(given.cleaning, own.cleaning).repetitionTime;
        given.cleaning.usualRepetitionTime = std::exchange(given.cleaning.repetitionTime, seconds);
    }
    return given;
}

Validation validateModel(const SavedModel& model, const Cohort& cohort, const Correspondence& answers, const Job& job) {
    const Recipe recipe = recipeForValidation(model, cohort.recipe);
    Cohort tested = recipe.cleaning == cohort.recipe.cleaning ? cohort : importCohort(recipe, job);
    if (recipe.target != tested.recipe.target) {
        tested = applyChoices(tested, {recipe.target});
    }
    Texts remarks;
    takeModelsGroups(tested, model.predictor, answers.positive, remarks);
    takeModelsRegions(tested, model);
    leaveOutTrainingSubjects(tested, model.predictor, answers.sameIdsAreOthers, remarks);
    const auto cleaningOf = [](Cleaning cleaning) {
        cleaning.repetitionTime = cleaning.usualRepetitionTime = std::nullopt;
        return cleaning;
    };
    if (cleaningOf(recipe.cleaning) != cleaningOf(model.reading.recipe.cleaning)) {
        remarks.emplace_back("The scans are cleaned otherwise than the model's, so training subjects can be recognised "
                             "by their IDs alone.");
    }
    Validation validation = testPredictor(model.predictor, tested, job);
    validation.remarks = fmt::format("{}", fmt::join(remarks, " "));
    return validation;
}

Table calibrationTable(const Validation& validation) {
    Table table{.columns = {{"subjects", "Subjects", 0}, {"predicted", "Predicted", 2}, {"observed", "Observed", 2}},
                .simulated = validation.study->roster->simulated};
    for (const CalibrationBin& bin : validation.calibration) {
        table.rows.push_back({static_cast<double>(bin.people), bin.predicted, bin.observed});
    }
    return table;
}

Texts validationCautions(const Validation& validation) {
    Texts cautions = convertAll(validation.study->roster->confounds, &Confound::warning);
    cautions.insert(cautions.end(), validation.study->notes.begin(), validation.study->notes.end());
    return cautions;
}

void writeValidation(const std::filesystem::path& folder, bool overwrite, const SavedModel& model,
                     const Validation& validation, NamedFiles more, const std::filesystem::path& modelFile) {
    const Roster& roster = *validation.study->roster;
    CsvWriter known({"id"}, roster.simulated);
    for (const Exclusion& one : roster.excluded) {
        if (one.kind == ExclusionKind::TrainedOn) {
            known.text(one.name).endRow();
        }
    }
    more.merge(resultTables(*validation.study));
    more["calibration.csv"] = csvText(calibrationTable(validation));
    more["trained_on.csv"] = known.contents();
    StudyPlan plan = validation.study->plan;
    plan.overrides = model.predictor.settings;
    QJsonObject run = describeRun("validate", roster, plan);
    run.remove("plan");
    run["arguments"] = jsonTexts(recipeArguments(roster.recipe));
    run["model"] = QString::fromStdString(sha256(modelFileContents(modelOutline(model))));
    OutputFolder(folder, run, overwrite, Inputs::of(roster).add(modelFile)).finish(more);
}

}  // namespace cohortex
