#include "engine/store/tables/validation_tables.h"

#include "engine/io/csv_writer.h"
#include "engine/io/files.h"
#include "engine/store/models/model_file.h"
#include "engine/store/run_description.h"
#include "engine/store/tables/result_tables.h"

#include <QJsonArray>

namespace cohortex {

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
    Table known{.columns = {{"id"}}, .simulated = roster.simulated};
    for (const Exclusion& one : roster.excluded) {
        if (one.kind == ExclusionKind::TrainedOn) {
            known.rows.push_back({one.name});
        }
    }
    more.merge(resultTables(*validation.study));
    more["calibration.csv"] = csvText(calibrationTable(validation));
    more["trained_on.csv"] = csvText(known);
    StudyPlan plan = validation.study->plan;
    plan.overrides = model.predictor.settings;
    QJsonObject run = describeRun("validate", roster, plan);
    run.remove("plan");
    run["arguments"] = jsonTexts(recipeArguments(roster.recipe));
    run["model"] = QString::fromStdString(sha256(modelFileContents(modelOutline(model))));
    OutputFolder(folder, run, overwrite, Inputs::of(roster).add(modelFile)).finish(more);
}

}  // namespace cohortex
