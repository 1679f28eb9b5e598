#include "engine/store/project/loading.h"

#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/store/project/project.h"
#include "engine/store/result_folder.h"

#include <QFileInfo>

namespace cohortex {
namespace {

Cohort projectCohort(const ImportOptions& options, const Job& job) {
    const ImportOptions usable{.path = options.path,
                               .labelColumn = options.labelColumn,
                               .positive = options.positive,
                               .where = options.where,
                               .exclude = options.exclude};
    if (options != usable) {
        throw UsageError("A project holds a cohort that has been read already. Of the cohort's options it takes only "
                         "--label, --positive, --where and --exclude.");
    }
    const Work work = loadWork(options.path, job);
    if (!work.grouped) {
        throw Error("{} holds results, but no scans.", options.path);
    }
    Cohort cohort = selectSubjects(*work.grouped, work.selection);
    if (!options.labelColumn.empty() && options.labelColumn != cohort.labelColumn) {
        cohort = relabel(cohort, options.labelColumn, options.positive);
    } else if (!options.positive.empty()) {
        cohort = withPositiveGroup(cohort, options.positive);
    }
    cohort = selectSubjects(cohort, {options.where, options.exclude});

    // The original files may be on another machine, so the project is what repeats this.
    ImportOptions again = options;
    again.path = utf8(std::filesystem::absolute(options.path));
    cohort.arguments = again.toArguments();
    return cohort;
}

Work resultFolderWork(const std::filesystem::path& folder, const Job& job) {
    const StudyResultPtr result = readResultFolder(folder);
    const CohortPtr cohort = reopenCohort(*result, job);
    StudyPlan plan = result->plan;
    plan.axes.clear();
    const Run run{1, resultFolderTime(folder), cohort, result};
    return {.imported = cohort, .grouped = cohort, .plan = plan, .runs = {std::make_shared<const Run>(run)}};
}

}  // namespace

Cohort loadCohort(const ImportOptions& options, const Job& job) {
    return isProjectFile(options.path) ? projectCohort(options, job) : importCohort(options, job);
}

QDateTime resultFolderTime(const std::filesystem::path& folder) {
    return QFileInfo(folder / "run.json").lastModified();
}

Work loadWork(const std::filesystem::path& path, const Job& job) {
    return isProjectFile(path) ? Project(path, Project::Access::Read).load(job) : resultFolderWork(path, job);
}

}  // namespace cohortex
