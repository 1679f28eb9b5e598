#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/single_model.h"
#include "app/terminal.h"
#include "engine/analysis/prediction/assessment.h"
#include "engine/io/files.h"
#include "engine/store/models/model_file.h"
#include "engine/store/output.h"

namespace cohortex {
namespace {

void runTrain(const Arguments& arguments, const Job& job) {
    const std::string out = arguments.required("out");
    const StudyPlan plan = readSingleMethodPlan(arguments);
    const OutputFile output(utf8Path(out), arguments.has("overwrite"));
    if (arguments.has("split") || arguments.has("repeats") || arguments.has("folds") ||
        arguments.has("test-fraction")) {
        printNote(
            "A model is trained on everybody and calibrated on five folds, so the splits' options have no effect.");
    }
    const Cohort cohort = openCohort(arguments, job);
    const std::filesystem::path& path = output.apartFrom(Inputs::of(cohort));
    SavedModel model = trainModel(cohort, plan, job);
    const bool replaceIds = arguments.has("replace-ids");
    if (replaceIds) {
        model.predictor = withoutIds(model.predictor);
    }
    writeFile(path, modelFileContents(modelRecord(model)));
    printLine(fmt::format("Saved {}: {}", out, model.predictor.summary()));
    printLine(kResearchUseNotice);
    printNote(fmt::format("{} {}", kModelPrivacyNotice,
                          replaceIds ? "The IDs were replaced by numbers."
                                     : "--replace-ids puts numbers in place of the IDs."));
}

}  // namespace

Command trainCommand() {
    return {.name = "train",
            .usage = "COHORT RUN --out MODEL",
            .summary = "Train a model on a whole cohort, and save it for scoring new people.",
            .groups = {cohortOptions(),
                       runOptions(),
                       {"Privacy", {{"replace-ids", "", "Save numbers in place of the training subjects' IDs."}}},
                       outputOptions("MODEL", "The model file.")},
            .run = runTrain,
            .examples = {"--demo --replace-ids --out demo.cxmodel"}};
}

}  // namespace cohortex
