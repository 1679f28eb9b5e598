#include "ui/report/report.h"

#include "engine/analysis/remedies.h"
#include "engine/core/platform.h"
#include "engine/core/shell.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/model/method.h"
#include "ui/figures/figure_export.h"
#include "ui/report/methods_text.h"
#include "ui/report/report_sections.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <ranges>

namespace cohortex {
namespace {

bool onSameSubjects(const Run& one, const Run& other) {
    return one.result->roster->fingerprint == other.result->roster->fingerprint;
}

bool isPdfPath(const std::filesystem::path& path) {
    return lowered(utf8(path.extension())) == ".pdf";
}

void addSummary(ReportContext& report, const Run& run) {
    const StudyResult& study = *run.result;
    report.page.smallPrint(fmt::format("Computed with Cohortex {} on {}. For research, not for diagnosis.",
                                       study.version, run.finished.toString("d MMMM yyyy").toStdString()));
    if (study.roster->simulated) {
        report.page.callout("Simulated data: no real people are behind these results.", true);
    }
    report.page.callout(study.verdict);
    for (const std::string& confound : confoundsWithRemedies(study)) {
        report.page.callout(confound, true);
    }
    for (const std::string& caution : study.notes) {
        report.page.callout(caution, true);
    }
}

void addMethodsSection(ReportContext& report, const StudyResult& study) {
    report.page.heading("Methods");
    for (const std::string& paragraph : describeMethods(study, report.sources)) {
        report.page.paragraph(paragraph);
    }
    report.page.paragraph(describeValidation(study));
}

std::string listSettings(const MethodUse& use) {
    Texts settings;
    for (const auto& [name, values] : use.values) {
        settings.push_back(fmt::format("{}={}", name, fmt::join(values, ",")));
    }
    return fmt::format("{}: {}.", use.method->title, fmt::join(settings, "; "));
}

void addInputFiles(ReportContext& report, const Roster& roster) {
    Table files = Table::titled({"File and SHA-256"});
    for (const InputFile& input : roster.inputs) {
        files.rows.push_back({fmt::format("{}\n{}", input.path, input.sha256)});
    }
    report.page.table("The files that were read.", files);
}

void addRepeatSection(ReportContext& report, const std::vector<RunPtr>& runs) {
    const Roster& roster = *runs.front()->result->roster;
    report.page.heading("Repeating the analysis");
    report.page.paragraph(
        fmt::format("The same version, data and seed give the same results.{}",
                    report.naming == Naming::Identified
                        ? ""
                        : " This report leaves out subject IDs and file paths; where the command needs "
                          "them, a word such as COHORT, FILE or VALUES stands in their place."));
    for (const RunPtr& run : runs) {
        const StudyResult& study = *run->result;
        report.page.code(fmt::format("cohortex {} --out DIR", shellLine(study.arguments(report.naming))));
        report.page.smallPrint(fmt::format("Cohortex {} (numerics {}), seed {}. Every parameter:", study.version,
                                           study.numerics, study.plan.seed));
        for (const MethodUse& use : methodUses(study)) {
            report.page.smallPrint(listSettings(use));
        }
    }
    report.page.smallPrint("Fingerprint of the analysed data, as in run.json: " + roster.fingerprint);
}

}  // namespace

QImage printedFigure(const Figure& figure, const QSize& size) {
    constexpr double kPrintScale = 2.5;
    return figureImage(figure, size, kPrintScale);
}

std::vector<RunPtr> runsToReport(const std::vector<RunPtr>& runs, RunPtr first) {
    if (runs.empty()) {
        throw Error("There are no results to report yet. Train, or run a sweep, first.");
    }
    const auto latestFirst = std::views::reverse(runs);
    if (!first) {
        const auto evaluation =
            std::ranges::find_if(latestFirst, [](const RunPtr& run) { return !run->result->plan.isSweep(); });
        first = evaluation == latestFirst.end() ? runs.back() : *evaluation;
    }
    std::vector<RunPtr> chosen{first};
    for (const RunPtr& run : latestFirst) {
        const StudyPlan& plan = run->result->plan;
        const auto sameKind = [&](const RunPtr& other) {
            return std::ranges::equal(plan.axes, other->result->plan.axes, {}, &SweepAxis::parameter,
                                      &SweepAxis::parameter);
        };
        if (plan.isSweep() && onSameSubjects(*run, *first) && std::ranges::none_of(chosen, sameKind)) {
            chosen.insert(chosen.begin() + 1, run);
        }
    }
    return chosen;
}

void checkReportPath(const std::filesystem::path& path) {
    if (!isPdfPath(path) && lowered(utf8(path.extension())) != ".html") {
        throw UsageError("A report's name must end in .html or .pdf, and {} does not.", utf8(path));
    }
}

void writeReport(const ReportRequest& request, const Job& job, const FigurePrinter& print) {
    checkReportPath(request.path);
    const Run& first = *request.runs.front();
    if (!std::ranges::all_of(request.runs, [&](const RunPtr& run) { return onSameSubjects(*run, first); })) {
        throw Error("These results are on different subjects or groups. Write one report for each cohort.");
    }
    const Roster& roster = *first.result->roster;
    const std::string footer =
        fmt::format("Cohortex report. {}For research, not for diagnosis.", roster.simulated ? "Simulated data. " : "");
    ReportContext report{{"Brain network analysis: " + roster.name, footer},
                         {},
                         request.identify ? Naming::Identified : Naming::Anonymous,
                         print,
                         job};

    addSummary(report, first);
    addCohortSection(report, roster);
    addMethodsSection(report, *first.result);
    for (const RunPtr& run : request.runs) {
        (run->result->plan.isSweep() ? addSweepSection : addResultsSection)(report, *run->result);
    }
    addCommunitySection(report, request);
    addRepeatSection(report, request.runs);
    if (!report.sources.references().empty()) {
        report.page.heading("References");
        report.page.list(report.sources.references(), true);
    }
    if (request.identify) {
        report.page.heading("Subjects and files");
        report.page.smallPrint(fmt::format("Analysed: {}.", fmt::join(roster.ids, ", ")));
        addInputFiles(report, roster);
    }
    job.report("Writing the report", 0, 0);
    writeFile(request.path, isPdfPath(request.path) ? report.page.pdf() : report.page.html());
}

}  // namespace cohortex
