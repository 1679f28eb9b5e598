#include "ui/report/report.h"

#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/store/analysis_folder.h"
#include "engine/store/output.h"
#include "engine/store/project/loading.h"

#include <algorithm>
#include <fmt/ranges.h>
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

ReportContents readReportContents(const Arguments& arguments) {
    ReportContents contents{.columns = arguments.all("describe"), .against = arguments.all("against")};
    if (!arguments.has("sections")) {
        return contents;
    }
    const Texts known = convertAll(kReportSections, &Label::key);
    const Texts named = splitText(arguments.text("sections"), ',');
    for (const std::string& name : named) {
        if (std::ranges::count(known, name) == 0) {
            throw UsageError("A report has no section '{}'. Did you mean '{}'?", name, nearestWord(name, known));
        }
    }
    for (int section = 0; section < known.size(); ++section) {
        contents.sections[static_cast<ReportSection>(section)] = std::ranges::count(named, known[section]) > 0;
    }
    return contents;
}

void runReport(const Arguments& arguments, const Job& job) {
    arguments.positional(0, "DIR");
    const ReportContents contents = readReportContents(arguments);
    const std::filesystem::path path = arguments.requiredPath("out");
    checkReportPath(path);
    const OutputFile output(path, arguments.has("overwrite"));
    const auto store = std::make_shared<MemoryStore>();
    auto sources = convertAll(arguments.positionals, utf8Path);
    const auto analyses = std::ranges::stable_partition(sources, std::not_fn(isAnalysisFolder));
    std::vector<RunPtr> runs;
    Work first;
    for (const std::filesystem::path& source : std::span(sources.begin(), analyses.begin())) {
        Work work = loadWork(source, job, store.get());
        const bool isFirst = runs.empty();
        std::ranges::copy(runsToReport(work.runs, isFirst ? numberedRun(work, arguments) : nullptr),
                          std::back_inserter(runs));
        if (!runs.empty()) {
            output.apartFrom(Inputs::of(*runs.back()->result->roster));
            work.runs = {runs.front()};
        }
        if (isFirst) {
            first = std::move(work);
        }
    }
    for (const std::filesystem::path& folder : analyses) {
        adoptAnalysisFolder(folder, first, store, job);
    }
    ReportRequest request = reportOf(first, runs);
    request.contents = contents;
    request.identify = arguments.has("identify");
    request.path = request.cohort ? output.apartFrom(Inputs::of(*request.cohort)) : path;
    request.store = store;
    writeReport(request, job);
    if (!request.cohort) {
        printNote("The cohort's files have moved or changed since the run, so the report has no Table 1, no findings "
                  "and no community figure.");
    }
    printLine("Wrote " + utf8(request.path));
}

}  // namespace

Command reportCommand() {
    const OptionGroup contents{
        "Report",
        {{"identify", "", "Include subject IDs and file paths"},
         {"sections", "A,B",
          fmt::format("From {}. Default: all, but graph and explain only if they have been run",
                      fmt::join(convertAll(kReportSections, &Label::key), ", "))},
         {"describe", "COLUMN", "Add a column of the subject table to Table 1", true},
         {"against", "COLUMN", "Plot the model's score against a column, and colour the map of subjects by it", true},
         {"run", "N", "The run of a project to report, with the sweeps on its subjects; else the latest evaluation"}}};
    return {
        .name = "report",
        .usage = "DIR|PROJECT... --out FILE.{odt,html,pdf}",
        .summary = "Write the draft of a paper from the results on one cohort.",
        .groups = {contents,
                   outputOptions("FILE", "The report to write: a text for Word or LibreOffice, a web page or a PDF")},
        .run = runReport,
        .qt = QtUse::Painting,
        .maxPositionals = std::numeric_limits<int>::max(),
        .examples = {"nyu --out nyu.pdf", "nyu nyu-findings nyu-sweep nyu-communities --out nyu.html",
                     "study.cohortex --out study.odt"}};
}

}  // namespace cohortex
