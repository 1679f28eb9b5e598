#include "engine/store/project/loading.h"

#include "engine/cohort/visit_step.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/io/run_file.h"
#include "engine/store/project/project.h"
#include "engine/store/result_folder.h"

#include <QFileInfo>

namespace cohortex {
namespace {

/// A choice of visits replaces the window's. It is made with the target, whose visit may limit a slope.
Cohort onTopOfWindow(const Work& work, Choices choices) {
    if (choices.selection.visits.empty()) {
        return applyChoices(*work.subset.analysed, choices);
    }
    Choices windows = work.subset.choices();
    chooseVisits(windows, *work.imported, std::exchange(choices.selection.visits, {}));
    if (!choices.target.labelColumn.empty()) {
        append(windows.target.newColumns, choices.target.newColumns);
        windows.target = {.labelColumn = choices.target.labelColumn,
                          .covariates = windows.target.covariates,
                          .kind = choices.target.kind,
                          .cut = choices.target.cut,
                          .classColumns = windows.target.classColumns,
                          .numberColumns = windows.target.numberColumns,
                          .newColumns = windows.target.newColumns};
    }
    return applyChoices(applyChoices(*work.imported, windows), choices);
}

Cohort projectCohort(const Recipe& recipe, const Job& job) {
    const Work work = loadWork(recipe.source.path, job);
    if (!work.imported) {
        throw Error("{} holds results, but no scans.", utf8(recipe.source.path));
    }
    for (const RecipeOption& option : recipeOptions()) {
        if (const Texts given = option.values(recipe);
            option.concernsReading && !given.empty() && given != option.values(work.imported->recipe)) {
            throw UsageError(
                "A project holds a cohort that has been read already, so it takes no --{}. It takes the options "
                "that choose groups, covariates and subjects, such as --label and --where.",
                option.name);
        }
    }
    Cohort cohort = recipe.source.asImported ? applyChoices(*work.imported, {recipe.target, recipe.selection})
                                             : onTopOfWindow(work, {recipe.target, recipe.selection});
    // The original files may be on another machine, and the window may choose otherwise tomorrow.
    cohort.recipe.source.path = std::filesystem::absolute(recipe.source.path).lexically_normal();
    cohort.recipe.source.asImported = true;
    return cohort;
}

Work resultFolderWork(const std::filesystem::path& folder, const Job& job) {
    const StudyResultPtr result = readResultFolder(folder);
    const CohortPtr cohort = reopenCohort(*result->roster, folder, job);
    StudyPlan plan = result->plan;
    plan.axes.clear();
    const Run run{1, resultFolderTime(folder), cohort, result};
    return {.imported = cohort,
            .subset = makeSubset(cohort, pooledIfUnchosen(cohort)),
            .plan = plan,
            .runs = {std::make_shared<const Run>(run)}};
}

}  // namespace

Cohort loadCohort(const Recipe& recipe, const Job& job) {
    return isProjectFile(recipe.source.path) ? projectCohort(recipe, job) : importCohort(recipe, job);
}

QDateTime resultFolderTime(const std::filesystem::path& folder) {
    return QFileInfo(folder / kRunFile).lastModified();
}

Work loadWork(const std::filesystem::path& path, const Job& job, ResultStore* analyses) {
    if (!isProjectFile(path)) {
        return resultFolderWork(path, job);
    }
    Project project(path, Project::Access::Read);
    Work work = project.load(job);
    if (analyses != nullptr) {
        project.copyAnalysesTo(*analyses);
    }
    return work;
}

}  // namespace cohortex
