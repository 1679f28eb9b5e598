#include "ui/report/report.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/analysis/study/remedies.h"
#include "engine/cohort/visits.h"
#include "engine/core/platform.h"
#include "engine/core/shell.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/model/method.h"
#include "ui/figures/figure_export.h"
#include "ui/report/findings_methods.h"
#include "ui/report/limitations.h"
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

bool poolsUnasked(const ReportRequest& request) {
    return request.runs.empty() && request.cohort && lacksVisitChoice(*request.cohort);
}

std::string endingOf(const std::filesystem::path& path) {
    return lowered(utf8(path.extension()));
}

/// What the ticked sections show, all fetched first, since the summary and the methods speak of it.
struct ReportResults {
    std::vector<RunPtr> runs;
    std::vector<FindingsPtr> findings;
    Texts noFindings;  ///< Why, for each test that was wanted and could not be made.
    ExplanationPtr explanation;
};

ReportResults gatherResults(const ReportRequest& request, Analyst& analyst, const Job& job) {
    const ReportContents& contents = request.contents;
    ReportResults results{contents.wants(ReportSection::Prediction) ? request.runs : std::vector<RunPtr>()};
    if (!request.cohort) {
        results.noFindings = {"They need the cohort's scans, which have moved or changed since the run."};
        return results;
    }
    if (poolsUnasked(request)) {
        results.noFindings = {"These people have several visits, and no question about them has been chosen."};
        return results;
    }
    for (const FindingsRequest& test : request.findings) {
        try {
            if (contents.wants(ReportSection::GraphMeasures, analyst.hasGraphValues())) {
                results.findings.push_back(analyst.graphFindings(test, job));
            } else if (contents.wants(ReportSection::Findings)) {
                results.findings.push_back(analyst.findings(test, job));
            }
        } catch (const Error& error) {
            results.noFindings.emplace_back(error.what());
        }
    }
    if (!request.runs.empty()) {
        const AnalysisRequest model = request.view.request(*request.runs.front()->result);
        if (contents.wants(ReportSection::Explanation, analyst.hasExplanation(model))) {
            results.explanation = analyst.explanation(model, job);
        }
    }
    return results;
}

/// Empty if the report has only this test.
std::string testTitle(const ReportResults& results, const Findings& findings) {
    return results.findings.size() > 1 ? requestTitle(findings.request, targetVariable(*findings.cohort).name()) : "";
}

std::string withTestTitle(const char* heading, const ReportResults& results, const Findings& findings) {
    const std::string title = testTitle(results, findings);
    return title.empty() ? heading : fmt::format("{}: {}", heading, title);
}

void addFindingsSummary(ReportContext& report, const ReportRequest& request, const ReportResults& results) {
    for (const FindingsPtr& findings : results.findings) {
        const std::string title = testTitle(results, *findings);
        report.page.callout((title.empty() ? "" : fmt::format("Test of {}. ", title)) + findingsSentence(*findings));
    }
    if (const int tried = std::max<int>(request.triedFindings, results.findings.size()); tried > 1) {
        report.page.callout(fmt::format("{} different tests were tried, and this report shows {}. No correction allows "
                                        "for having tried several.",
                                        tried, results.findings.size()),
                            true);
    }
}

void addSummary(ReportContext& report, const ReportRequest& request, const Roster& roster,
                const ReportResults& results) {
    const Run* run = request.runs.empty() ? nullptr : request.runs.front().get();
    report.page.smallPrint(fmt::format(
        "Computed with Cohortex {} on {}. For research, not for diagnosis.",
        run != nullptr ? run->result->version : COHORTEX_VERSION,
        (run != nullptr ? run->finished : QDateTime::currentDateTime()).toString("d MMMM yyyy").toStdString()));
    if (roster.simulated) {
        report.page.callout("Simulated data: no real people are behind these results.", true);
    }
    if (request.contents.wants(ReportSection::Findings)) {
        addFindingsSummary(report, request, results);
    }
    if (results.runs.empty()) {
        return;
    }
    const StudyResult& study = *results.runs.front()->result;
    report.page.callout(study.verdict);
    for (const Confound& confound : roster.confounds) {
        report.page.callout(confoundText(confound, study), true);
    }
    for (const std::string& caution : study.notes) {
        report.page.callout(caution, true);
    }
}

void addMethodsSection(ReportContext& report, const ReportRequest& request, const ReportResults& results) {
    const bool trained = !results.runs.empty() || results.explanation;
    if (trained || !results.findings.empty()) {
        report.page.heading("Methods");
    }
    const auto addPart = [&](const std::string& title, const Texts& paragraphs) {
        report.page.heading(title, 3);
        for (const std::string& paragraph : paragraphs) {
            report.page.paragraph(paragraph);
        }
    };
    Texts said;
    for (const FindingsPtr& findings : results.findings) {
        Texts paragraphs = describeFindings(*findings, report.sources);
        std::erase_if(paragraphs, [&](const std::string& paragraph) { return contains(said, paragraph); });
        append(said, paragraphs);
        if (!paragraphs.empty()) {
            addPart(withTestTitle("Statistics", results, *findings), paragraphs);
        }
    }
    if (trained) {
        const StudyResult& study = *request.runs.front()->result;
        Texts paragraphs = describeMethods(study, report.sources);
        paragraphs.push_back(describeValidation(study));
        if (results.explanation) {
            paragraphs.push_back(describeExplanation(*results.explanation, report.sources));
        }
        addPart("Models and their validation", paragraphs);
    }
}

void addModelSections(ReportContext& report, const ReportRequest& request, const ReportResults& results,
                      Analyst& analyst) {
    for (const RunPtr& run : results.runs) {
        if (!run->result->plan.isSweep()) {
            addResultsSection(report, *run->result);
            for (const std::string& column : request.contents.against) {
                addColumnFigures(report, *run, column);
            }
        }
    }
    if (results.explanation) {
        addExplanationSection(report, *results.explanation);
    }
    for (const RunPtr& run : results.runs) {
        if (run->result->plan.isSweep()) {
            addSweepSection(report, *run, analyst);
        }
    }
}

void addFindingsSections(ReportContext& report, const ReportRequest& request, const ReportResults& results) {
    const bool wanted = request.contents.wants(ReportSection::Findings);
    for (const FindingsPtr& findings : results.findings) {
        if (wanted) {
            report.page.heading(withTestTitle("Findings", results, *findings));
            addFindingsSection(report, *findings);
        }
        if (findings->hasGraphMeasures()) {
            report.page.heading(withTestTitle("Graph measures", results, *findings));
            addGraphSection(report, *findings);
        }
    }
    if (wanted) {
        for (const std::string& reason : results.noFindings) {
            report.page.heading("Findings");
            report.page.paragraph("The connections were not tested. " + reason);
        }
    }
}

/// The ticked ones, and those that the findings' model holds.
Texts describedColumns(const ReportRequest& request, const ReportResults& results) {
    Texts columns = request.contents.columns;
    for (const FindingsPtr& findings : results.findings) {
        const LinearDesign& design = findings->design;
        append(columns, design.adjusted);
        if (design.factors.empty()) {
            columns.push_back(design.effect.name());
        }
        std::erase(columns, targetVariable(*request.cohort).name());
        std::erase(columns, kMeanConnectivity);
        std::erase(columns, kMeanChange);
    }
    return columns;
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

void addRepeatSection(ReportContext& report, const ReportRequest& request, const Roster& roster,
                      const ReportResults& results) {
    report.page.heading("Repeating the analysis");
    report.page.paragraph(
        fmt::format("The same version, data and seed give the same results.{}",
                    report.naming == Naming::Identified
                        ? ""
                        : " This report leaves out subject IDs and file paths; where the command needs "
                          "them, a word such as COHORT, FILE or VALUES stands in their place."));
    for (const FindingsPtr& findings : results.findings) {
        report.page.code(fmt::format("cohortex findings {} {} --out DIR",
                                     shellLine(recipeArguments(roster.recipe, report.naming)),
                                     shellLine(findings->request.arguments())));
    }
    for (const RunPtr& run : results.runs) {
        const StudyResult& study = *run->result;
        report.page.code(fmt::format("cohortex {} --out DIR", shellLine(study.arguments(report.naming))));
        report.page.smallPrint(fmt::format("Cohortex {} (numerics {}), seed {}. Every parameter:", study.version,
                                           study.numerics, study.plan.seed));
        for (const MethodUse& use : methodUses(study)) {
            report.page.smallPrint(listSettings(use));
        }
    }
    const StudyResult* first = request.runs.empty() ? nullptr : request.runs.front()->result.get();
    const auto addCommand = [&](const char* command, const AnalysisRequest& asked) {
        report.page.code(fmt::format("cohortex {} {} {} --out DIR", command,
                                     shellLine(recipeArguments(roster.recipe, report.naming)),
                                     shellLine(planArguments(asked.plan))));
    };
    if (results.explanation) {
        addCommand("explain", request.view.request(*first));
    }
    if (request.cohort && request.contents.wants(ReportSection::Communities)) {
        addCommand("communities", first != nullptr ? request.view.communitiesRequest(*first)
                                                   : request.view.communities.graphRequest({}));
    }
    report.page.smallPrint("Fingerprint of the analysed data, as in run.json: " + roster.fingerprint);
}

}  // namespace

QImage printedFigure(const Figure& figure, const QSize& size) {
    constexpr double kPrintScale = 2.5;
    return figureImage(figure, size, kPrintScale);
}

void addFigures(ReportContext& report, const std::string& caption, std::vector<Figure> figures, int height) {
    std::erase_if(figures, [](const Figure& figure) { return figure.empty(); });
    if (figures.empty()) {
        return;
    }
    const int width = (kReportWidth - 2) / static_cast<int>(figures.size());
    // Drawn a little larger than it is shown, so that its text is no larger than the page's.
    constexpr double kEnlargement = 1.2;
    std::vector<QImage> images;
    for (Figure& figure : figures) {
        report.job.report("Drawing the figures", 0, 0);
        figure.caption.clear();
        images.push_back(report.print(figure, QSize(width, height) * kEnlargement));
    }
    report.page.figure(caption, images, width);
}

ReportRequest reportOf(const Work& work, std::vector<RunPtr> runs) {
    if (runs.empty() && !work.subset.analysed) {
        throw Error("There is nothing to report yet. Open a cohort first.");
    }
    const RunPtr first = runs.empty() ? nullptr : runs.front();
    return {.runs = std::move(runs),
            .cohort = first ? first->cohort : work.subset.analysed,
            .view = first ? work.viewOf(*first) : RunView{.communities = work.communities},
            .findings = work.reportedFindings(),
            .triedFindings = static_cast<int>(work.triedFindings.size()),
            .exploration = work.exploration,
            .robustness = work.robustness};
}

std::vector<RunPtr> runsToReport(const std::vector<RunPtr>& runs, RunPtr first) {
    if (runs.empty()) {
        return {};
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
    if (!contains(Texts{".html", ".odt", ".pdf"}, endingOf(path))) {
        throw UsageError("A report's name must end in .odt, .html or .pdf, and {} does not.", utf8(path));
    }
}

ReportPage composeReport(const ReportRequest& request, const Job& job, const FigurePrinter& print) {
    if (!std::ranges::all_of(request.runs,
                             [&](const RunPtr& run) { return onSameSubjects(*run, *request.runs.front()); })) {
        throw Error("These results are on different subjects or groups. Write one report for each cohort.");
    }
    const RosterPtr listed = request.runs.empty() ? std::make_shared<const Roster>(makeRoster(*request.cohort))
                                                  : request.runs.front()->result->roster;
    const Roster& roster = *listed;
    const std::string footer =
        fmt::format("Cohortex report. {}For research, not for diagnosis.", roster.simulated ? "Simulated data. " : "");
    ReportContext report{{"Brain network analysis: " + roster.name, footer},
                         {},
                         request.identify ? Naming::Identified : Naming::Anonymous,
                         print,
                         job};

    Analyst analyst(request.cohort, listed, request.store);
    const ReportResults results = gatherResults(request, analyst, job);
    addSummary(report, request, roster, results);
    if (request.contents.wants(ReportSection::Cohort)) {
        addCohortSection(report, roster, request.cohort.get(), describedColumns(request, results));
        if (request.cohort) {
            addVisitsSection(report, request);
        }
    }
    if (request.contents.wants(ReportSection::Methods)) {
        addMethodsSection(report, request, results);
    }
    if (request.cohort && request.contents.wants(ReportSection::Exploration, request.exploration.has_value())) {
        addExplorationSection(report, request, analyst);
    }
    addFindingsSections(report, request, results);
    if (request.contents.wants(ReportSection::Communities) && !poolsUnasked(request)) {
        addCommunitySection(report, request, analyst);
    }
    addModelSections(report, request, results, analyst);
    if (request.cohort && request.robustness && request.contents.wants(ReportSection::Robustness)) {
        addRobustnessSection(report, request, analyst);
    }
    if (request.contents.wants(ReportSection::Limitations)) {
        report.page.heading("Limitations");
        report.page.list(limitationsOf(request, roster, results.runs, results.findings));
    }
    if (request.contents.wants(ReportSection::Repeating)) {
        addRepeatSection(report, request, roster, results);
        addNotes(report, roster, false);
    }
    if (!report.sources.references().empty()) {
        report.page.heading("References");
        report.page.list(report.sources.references(), true);
    }
    if (request.identify) {
        report.page.heading("Subjects and files");
        report.page.smallPrint(fmt::format("Analysed: {}.", fmt::join(roster.ids, ", ")));
        addInputFiles(report, roster);
    }
    return std::move(report.page);
}

void writeReport(const ReportRequest& request, const Job& job, const FigurePrinter& print) {
    checkReportPath(request.path);
    const ReportPage page = composeReport(request, job, print);
    job.report("Writing the report", 0, 0);
    const std::string ending = endingOf(request.path);
    writeFile(request.path, ending == ".pdf" ? page.pdf() : ending == ".odt" ? page.odt() : page.html());
}

}  // namespace cohortex
