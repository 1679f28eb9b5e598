#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/models/brain_tables.h"
#include "engine/store/models/model_file.h"
#include "engine/store/output.h"

#include <algorithm>
#include <limits>

namespace cohortex {
namespace {

/// The options of COHORT, less those that choose or group subjects.
OptionGroup newScanOptions() {
    const std::vector<std::string> unsuited{"demo",       "as-imported", "covariate", "kmeans", "label", "positive",
                                            "group-name", "ungrouped",   "family",    "target", "cut",   "balance"};
    OptionGroup group = cohortOptions();
    group.title = "Reading the scans";
    std::erase_if(group.options, [&](const Option& option) {
        return std::ranges::any_of(unsuited, [&](const std::string& name) { return option.name.starts_with(name); });
    });
    return group;
}

QJsonObject describeScoring(const std::filesystem::path& modelPath, const Predictor& predictor, const Cohort& scans) {
    Roster roster = makeRoster(scans);
    roster.simulated = predictor.simulated;
    roster.inputs.push_back({utf8(modelPath), sha256(readFile(modelPath))});
    QJsonObject run = describeRun(
        "score", roster, {.methods = {predictor.method}, .overrides = predictor.settings, .seed = predictor.seed});
    run.remove("plan");
    run["model"] = QString::fromStdString(roster.inputs.back().sha256);
    run["notice"] = kResearchUseNotice;
    return run;
}

void printAssessments(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    printLine(predictor.summary());
    printTable(scoresTable(predictor, assessments));
    printLine(kResearchUseNotice);
    for (const Assessment& one : assessments) {
        if (const std::string cautions = one.cautions(predictor); !cautions.empty()) {
            printNote(fmt::format("{}: {}", one.id, cautions));
        }
    }
}

void runScore(const Arguments& arguments, const Job& job) {
    if (arguments.positionals.size() < 2) {
        throw UsageError("score needs a model, and at least one scan or folder of scans.");
    }
    const std::string out = arguments.required("out");

    const auto paths = convertAll(arguments.positionals, utf8Path);
    const SavedModel model = readModelFile(paths.front());
    const Cohort scans = readScansFor(model, {paths.begin() + 1, paths.end()}, recipeFrom(arguments), job);
    for (const Note& note : scans.notes) {
        printNote(note.sentence());
    }
    for (const Exclusion& one : scans.excluded) {
        printNote(fmt::format("{} was not scored: {}", one.name, one.reason.phrase()));
    }
    Inputs inputs = Inputs::of(scans);
    for (const std::filesystem::path& path : paths) {
        inputs.add(path);
    }
    const OutputFolder folder(utf8Path(out), describeScoring(paths.front(), model.predictor, scans),
                              arguments.has("overwrite"), inputs);
    const std::vector<Assessment> assessments = assess(model.predictor, scans, job);
    folder.finish(assessmentTables(model.predictor, assessments));
    printAssessments(model.predictor, assessments);
}

}  // namespace

Command scoreCommand() {

    return {
        .name = "score",
        .usage = "MODEL FILE... --out DIR",
        .summary = "Assess new scans with a saved model, for research.",
        .groups = {newScanOptions(), threadOptions(),
                   outputOptions("DIR", "The folder for the probabilities, most similar subjects and communities.")},
        .run = runScore,
        .maxPositionals = std::numeric_limits<int>::max(),
        .examples = {"nyu.cxmodel new/sub-01.1D new/sub-02.1D --out scores"}};
}

}  // namespace cohortex
