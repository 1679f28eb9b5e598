#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/single_model.h"
#include "app/terminal.h"
#include "engine/analysis/prediction/assessment.h"
#include "engine/analysis/prediction/privacy.h"
#include "engine/io/files.h"
#include "engine/store/models/model_file.h"
#include "engine/store/output.h"

namespace cohortex {
namespace {

void runTrain(const Arguments& arguments, const Job& job) {
    const std::string out = arguments.required("out");
    const StudyPlan plan = readSingleMethodPlan(arguments);
    const Sharing sharing{.ids = !arguments.has("replace-ids"), .scans = arguments.has("keep-scans")};
    requireShareable(plan.methods.front(), plan.overrides, sharing);
    const OutputFile output(utf8Path(out), arguments.has("overwrite"));
    if (arguments.has("split") || arguments.has("repeats") || arguments.has("folds") ||
        arguments.has("test-fraction")) {
        printNote(
            "A model is trained on everybody and calibrated on five folds, so the splits' options have no effect.");
    }
    const Cohort cohort = openCohort(arguments, job);
    const std::filesystem::path& path = output.apartFrom(Inputs::of(cohort));
    SavedModel model = trainModel(cohort, plan, job);
    model.predictor = sharedForm(std::move(model.predictor), sharing);
    writeFile(path, modelFileContents(modelRecord(model)));
    printLine(fmt::format("Saved {}: {}", out, model.predictor.summary()));
    printLine(kResearchUseNotice);
    printNote(fmt::format("{}{}{}", sharingText(sharing),
                          sharing.ids ? " --replace-ids puts numbers in place of the IDs." : "",
                          sharing.scans ? "" : " To find neighbours by connectome, it needs --keep-scans."));
}

}  // namespace

Command trainCommand() {
    return {.name = "train",
            .usage = "COHORT RUN --out MODEL",
            .summary = "Train a model on a whole cohort, and save it for scoring new people.",
            .groups = {cohortOptions(),
                       runOptions(),
                       {"Privacy",
                        {{"replace-ids", "", "Save numbers in place of the training subjects' IDs."},
                         {"keep-scans", "",
                          "Save every training subject's connectome, age, sex and scores, to find who is like a "
                          "person. A connectome identifies its owner."}}},
                       outputOptions("MODEL", "The model file.")},
            .run = runTrain,
            .examples = {"--demo --replace-ids --out demo.cxmodel", "--demo --keep-scans --out demo.cxmodel"}};
}

}  // namespace cohortex
