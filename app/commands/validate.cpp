#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/prediction/assessment.h"
#include "engine/store/models/model_file.h"
#include "engine/store/tables/study_tables.h"
#include "engine/store/tables/validation_tables.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/score_figures.h"

namespace cohortex {

namespace {

Correspondence readCorrespondence(const Arguments& arguments) {
    const std::string sameIds = arguments.text(kSameIdsQuestion, kOtherPeopleAnswer);
    if (sameIds != kOtherPeopleAnswer) {
        throw UsageError("--{} takes {}, not '{}'.", kSameIdsQuestion, kOtherPeopleAnswer, sameIds);
    }
    return {arguments.text(kPositiveQuestion), arguments.has(kSameIdsQuestion)};
}

void printValidation(const Predictor& predictor, const Validation& validation) {
    const StudyResult& study = *validation.study;
    printLine(predictor.summary());
    printLine(validation.remarks);
    printLine();
    printLine(study.verdict);
    if (!study.measuresVerdict.empty()) {
        printLine(study.measuresVerdict);
    }
    std::ranges::for_each(validationCautions(validation), printLine);
    using enum Metric;
    printTitled("With 95% intervals",
                summaryTable(study).only(headlineKeys(*study.roster, {PartialR, Sensitivity, Specificity, Mae})));
    printTitled("Calibration", calibrationTable(validation));
    printTitled("By site", sitesTable(study, &study.methods.front()));
    printLine();
    printLine(kResearchUseNotice);
}

void runValidate(const Arguments& arguments, const Job& job) {
    const std::filesystem::path modelPath = utf8Path(arguments.positional(0, "MODEL"));
    const std::filesystem::path out = arguments.requiredPath("out");
    const Correspondence answers = readCorrespondence(arguments);
    const SavedModel model = readModelFile(modelPath);
    const Recipe recipe = recipeFrom(arguments);
    const auto paths = recipe.source.demo || (arguments.has("scans") && arguments.positionals.size() == 1)
                           ? std::vector<std::filesystem::path>()
                           : std::vector{utf8Path(arguments.positional(1, "COHORT"))};
    const Cohort cohort = readScansFor(model, paths, recipe, Labels::Required, job);
    printCohortNotes(cohort);
    const Validation validation = validatePredictor(model.predictor, cohort, answers, job);

    writeValidation(out, arguments.has("overwrite"), model, validation,
                    {{"calibration.png", pngBytes(figureImage(calibrationFigure(validation), {480, 480}, 3))}},
                    modelPath);
    printValidation(model.predictor, validation);
}

}  // namespace

Command validateCommand() {
    return {.name = "validate",
            .usage = "MODEL COHORT --out DIR",
            .summary = "Test a saved model on a labelled cohort that it has never seen.",
            .groups = {cohortOptions(),
                       {"Overlap",
                        {{kSameIdsQuestion, kOtherPeopleAnswer,
                          "Keep people who have the ID of a training subject, unless they have the same scan."}}},
                       threadOptions(),
                       outputOptions("DIR", "The folder for the metrics, the calibration and the results by site.")},
            .run = runValidate,
            .qt = QtUse::Painting,
            .maxPositionals = 2,
            .examples = {"nyu.cxmodel other-site --table participants.tsv --label diagnosis --out validation"}};
}

}  // namespace cohortex
