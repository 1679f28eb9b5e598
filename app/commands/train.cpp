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
    const Sharing sharing{arguments.has("keep-scans"), !arguments.has("replace-ids"), arguments.all("keep-column")};
    requireShareable(plan.methods.front(), plan.overrides, sharing);
    const OutputFile output(utf8Path(out), arguments.has("overwrite"));
    if (arguments.has("split") || arguments.has("repeats") || arguments.has("folds") ||
        arguments.has("test-fraction")) {
        printNote(
            "A model is trained on everybody and calibrated on five folds, so the splits' options have no effect.");
    }
    const Cohort cohort = openMeasures(arguments, job);
    const std::filesystem::path& path = output.apartFrom(Inputs::of(cohort));
    SavedModel model = trainModel(cohort, plan, job);
    model.predictor = sharedForm(std::move(model.predictor), sharing);
    writeFile(path, modelFileContents(modelRecord(model)));
    printLine(fmt::format("Saved {}: {}", out, model.summary()));
    printLine(kResearchUseNotice);
    printNote(sharingText(model.predictor, sharing) +
              (sharing.scans ? "" : " To find who is like a person, it needs --keep-scans."));
}

}  // namespace

Command trainCommand() {
    return {.name = "train",
            .usage = "COHORT RUN --out MODEL",
            .summary = "Train a model on a whole cohort, and save it for scoring new people.",
            .groups = {cohortOptions(),
                       runOptions(),
                       {"Privacy",
                        {{"keep-scans", "",
                          "Save every training subject's connectome, ID, group, age, sex, site and motion, to find who "
                          "is like a person. A connectome identifies its owner."},
                         {"keep-column", "COLUMN", "With --keep-scans, also save this column of numbers.", true},
                         {"replace-ids", "", "With --keep-scans, save numbers in place of the IDs."}}},
                       outputOptions("MODEL", "The model file.")},
            .run = runTrain,
            .examples = {"--demo --out demo.cxmodel", "--demo --keep-scans --out demo.cxmodel"}};
}

}  // namespace cohortex
