#include "ui/report/report.h"

#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/store/analysis_folder.h"
#include "engine/store/output.h"
#include "engine/store/project/loading.h"

#include <algorithm>
#include <limits>

namespace cohortex {
namespace {

RunPtr numberedRun(const Work& work, const Arguments& arguments) {
    const auto number = arguments.integer("run", 1, std::numeric_limits<int>::max());
    if (!number) {
        return nullptr;
    }
    const auto run = std::ranges::find(work.runs, *number, &Run::number);
    if (run == work.runs.end()) {
        throw UsageError("There is no run {}; the number of runs is {}.", *number, work.runs.size());
    }
    return *run;
}

void runReport(const Arguments& arguments, const Job& job) {
    arguments.positional(0, "DIR");
    ReportRequest request{.identify = arguments.has("identify"), .path = arguments.requiredPath("out")};
    checkReportPath(request.path);
    const OutputFile output(request.path, arguments.has("overwrite"));
    auto sources = convertAll(arguments.positionals, utf8Path);
    const auto analyses = std::ranges::stable_partition(sources, std::not_fn(isAnalysisFolder));
    Work first;
    for (const std::filesystem::path& source : std::span(sources.begin(), analyses.begin())) {
        const Work work = loadWork(source, job, request.store.get());
        const bool isFirst = request.runs.empty();
        std::ranges::copy(runsToReport(work.runs, isFirst ? numberedRun(work, arguments) : nullptr),
                          std::back_inserter(request.runs));
        output.apartFrom(Inputs::of(*request.runs.back()->result->roster));
        if (isFirst) {
            first = {.runs = {request.runs.front()}, .methods = work.methods, .communities = work.communities};
        }
    }
    for (const std::filesystem::path& folder : analyses) {
        adoptAnalysisFolder(folder, first, request.store, job);
    }
    request.view = first.viewOf(*first.runs.front());
    writeReport(request, job);
    if (!request.runs.front()->cohort) {
        printNote("The cohort's files have moved or changed since the run, so the report has no community figure.");
    }
    printLine("Wrote " + utf8(request.path));
}

}  // namespace

Command reportCommand() {
    const OptionGroup contents{
        "Report",
        {{"identify", "", "Include subject IDs and file paths"},
         {"run", "N", "The run of a project to report, with the sweeps on its subjects; else the latest evaluation"}}};
    return {.name = "report",
            .usage = "DIR|PROJECT... --out FILE.{html,pdf}",
            .summary = "Write a self-contained report of results on one cohort.",
            .groups = {contents, outputOptions("FILE", "The report to write: a web page or a PDF")},
            .run = runReport,
            .draws = true,
            .maxPositionals = std::numeric_limits<int>::max(),
            .examples = {"nyu --out nyu.pdf", "nyu nyu-sweep nyu-communities --out nyu.html",
                         "study.cohortex --out study.pdf"}};
}

}  // namespace cohortex
