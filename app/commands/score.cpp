#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/models/brain_tables.h"
#include "engine/store/models/model_file.h"
#include "engine/store/output_folder.h"

#include <algorithm>
#include <limits>

namespace cohortex {
namespace {

/// The options of COHORT, less those that choose or group subjects.
OptionGroup newScanOptions() {
    const std::vector<std::string> unsuited{"demo", "label", "positive", "group-name", "ungrouped", "family"};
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
    const std::string& positive = predictor.groups[predictor.positiveGroup];
    std::vector<std::vector<std::string>> rows{
        {"id", "probability of " + positive, "likeliest", "most similar", "scan"}};
    for (const Assessment& one : assessments) {
        const int nearest = one.neighbours.front().known;
        rows.push_back(
            {one.id, decimalText(one.probabilities[predictor.positiveGroup], 2), predictor.groups[one.likeliestGroup],
             fmt::format("{} ({})", predictor.knownIds[nearest], predictor.groups[predictor.knownGroups[nearest]]),
             one.standing()});
    }
    printTable(rows);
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
    readPlan(arguments);  // For --threads.
    const SavedModel model = readModelFile(arguments.positionals.front());
    const Cohort scans = readScansFor(model, {arguments.positionals.begin() + 1, arguments.positionals.end()},
                                      importOptionsFrom(arguments), job);
    std::ranges::for_each(scans.notes, printNote);
    for (const auto& [name, reason] : scans.excluded) {
        printNote(fmt::format("{} was not scored: {}", name, reason));
    }
    const OutputFolder folder(out, describeScoring(arguments.positionals.front(), model.predictor, scans),
                              arguments.has("overwrite"));
    const std::vector<Assessment> assessments = assess(model.predictor, scans, job);
    folder.finish(assessmentTables(model.predictor, assessments));
    printAssessments(model.predictor, assessments);
}

}  // namespace

Command scoreCommand() {
    OptionGroup threads = runOptions();
    std::erase_if(threads.options, [](const Option& option) { return option.name != "threads"; });
    return {
        .name = "score",
        .usage = "MODEL FILE... --out DIR",
        .summary = "Assess new scans with a saved model, for research.",
        .groups = {newScanOptions(), threads,
                   outputOptions("DIR", "The folder for the probabilities, most similar subjects and communities.")},
        .run = runScore,
        .maxPositionals = std::numeric_limits<int>::max(),
        .examples = {"nyu.cxmodel new/sub-01.1D new/sub-02.1D --out scores"}};
}

}  // namespace cohortex
