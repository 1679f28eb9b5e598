#include "engine/store/project/project.h"

#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/store/output_folder.h"
#include "engine/store/project/loading.h"
#include "engine/store/result_folder.h"

namespace cohortex {
namespace {

void addResultFolder(Work& work, Project& project, const std::string& folder, const std::string& fingerprint) {
    const StudyResultPtr result = readResultFolder(folder);
    if (result->roster->fingerprint != fingerprint) {
        throw Error("The results in {} are on other subjects or groups than this cohort.", folder);
    }
    const int number = static_cast<int>(work.runs.size()) + 1;
    work.runs.push_back(std::make_shared<const Run>(Run{number, resultFolderTime(folder), work.imported, result}));
    if (!result->plan.isSweep()) {
        work.plan = result->plan;
    }
    keepOutcomes(*result, project);
}

void runProject(const Arguments& arguments, const Job& job) {
    const std::filesystem::path path = arguments.required("out");
    if (!isProjectFile(path)) {
        throw UsageError("A project's name must end in {}, and {} does not.", kProjectEnding, utf8(path));
    }
    checkOutputFile(path, arguments.has("overwrite"));
    const auto cohort = std::make_shared<const Cohort>(openCohort(arguments, job));
    const std::string fingerprint = makeRoster(*cohort).fingerprint;
    Work work{.imported = cohort, .grouped = cohort};
    Project project;
    for (const std::string& folder : arguments.all("results")) {
        addResultFolder(work, project, folder, fingerprint);
    }
    project.save(work);
    job.throwIfCancelled();
    project.saveAs(path);
    printLine(fmt::format("Wrote {} (subjects: {}, runs: {})", utf8(path), cohort->size(), work.runs.size()));
}

}  // namespace

Command projectCommand() {
    const OptionGroup contents{
        "Project", {{"results", "DIR", "Add a folder that 'evaluate' or 'sweep' wrote on this cohort", true}}};
    return {.name = "project",
            .usage = "COHORT [--results DIR]... --out FILE.cohortex",
            .summary = "Pack a cohort and its results into one project file, which can stand for COHORT.",
            .groups = {cohortOptions(), contents, outputOptions("FILE", "The project to write")},
            .run = runProject,
            .examples = {"scans --table subjects.csv --label diagnosis --results run1 --out study.cohortex"}};
}

}  // namespace cohortex
