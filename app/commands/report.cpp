#include "ui/report/report.h"

#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/store/output_folder.h"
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
    ReportRequest request{.identify = arguments.has("identify"), .path = arguments.required("out")};
    checkReportPath(request.path);
    checkOutputFile(request.path, arguments.has("overwrite"));
    for (const std::string& source : arguments.positionals) {
        const Work work = loadWork(source, job);
        const RunPtr chosen = request.runs.empty() ? numberedRun(work, arguments) : nullptr;
        std::ranges::copy(runsToReport(work.runs, chosen), std::back_inserter(request.runs));
    }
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
            .examples = {"nyu --out nyu.pdf", "nyu nyu-sweep --out nyu.html", "study.cohortex --out study.pdf"}};
}

}  // namespace cohortex
