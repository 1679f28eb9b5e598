#include "engine/analysis/statistics/verdict.h"
#include "engine/model/method.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/study_figures.h"
#include "ui/figures/sweep_figures.h"
#include "ui/report/methods_text.h"
#include "ui/report/report_sections.h"

#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kMostSweepRows = 20;

std::string printedNumber(double value) {
    return numberText(value).toStdString();
}

std::string printedEstimate(const Estimate& estimate, const char* separator, int decimals = 2) {
    if (std::isnan(estimate.low)) {
        return printedNumber(estimate.mean);
    }
    return fmt::format("{1:.{0}f}{2}({3:.{0}f}\u00a0to\u00a0{4:.{0}f})", decimals, estimate.mean, separator,
                       estimate.low, estimate.high);
}

/// Side by side, leaving out those with nothing to show.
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

void addMetricTable(ReportContext& report, const StudyResult& study) {
    const std::vector shown{Metric::SubjectAuc, Metric::PairAuc, Metric::BalancedAccuracy, Metric::Sensitivity,
                            Metric::Specificity};
    TableRows rows{{"Method"}};
    std::ranges::transform(shown, std::back_inserter(rows[0]), metricTitle);
    for (const MethodResult& entry : study.methods) {
        auto& row = rows.emplace_back(1, findMethod(entry.method).title);
        for (const Metric metric : shown) {
            row.push_back(printedEstimate(entry.summary.metrics[metric], "\n"));
        }
    }
    auto& chance = rows.emplace_back(1, "Chance");
    for (const Metric metric : shown) {
        chance.push_back(printedNumber(chanceLevel(*study.roster, metric)));
    }
    report.page.table(fmt::format("Performance on unseen people: the mean over {} splits, with its 95% interval. "
                                  "Sensitivity and specificity are for the group '{}'.",
                                  study.splits.size(), study.roster->groupNames[study.roster->positiveGroup]),
                      rows);
}

void addComparisonTable(ReportContext& report, const StudyResult& study) {
    TableRows rows{{"Comparison", metricTitle(Metric::SubjectAuc), metricTitle(Metric::PairAuc)}};
    for (const Comparison& pair : study.comparisons) {
        rows.push_back({fmt::format("{} − {}", findMethod(pair.first).title, findMethod(pair.second).title),
                        printedEstimate(pair.difference[Metric::SubjectAuc], " ", 3),
                        printedEstimate(pair.difference[Metric::PairAuc], " ", 3)});
    }
    if (rows.size() > 1) {
        report.page.table("Paired differences on the same people, with 95% intervals. An interval that includes 0 "
                          "shows no clear difference.",
                          rows);
    }
}

void addSiteTable(ReportContext& report, const MethodResult& judged) {
    TableRows rows{{"Site", "Tested", metricTitle(Metric::SubjectAuc), metricTitle(Metric::Accuracy)}};
    for (const SiteResult& site : judged.summary.sites) {
        rows.push_back({site.site.empty() ? "Not given" : site.site, std::to_string(site.subjects),
                        printedEstimate(site.subjectAuc, " "), printedEstimate(site.accuracy, " ")});
    }
    if (rows.size() > 1) {
        report.page.table(fmt::format("{} within each site, with 95% intervals.", findMethod(judged.method).title),
                          rows);
    }
}

void addSweepTable(ReportContext& report, const StudyResult& sweep) {
    std::vector<const MethodResult*> entries;
    std::ranges::transform(sweep.methods, std::back_inserter(entries), [](const MethodResult& one) { return &one; });
    const bool shortened = entries.size() > kMostSweepRows;
    if (shortened) {
        std::ranges::stable_sort(entries, std::greater(),
                                 [](const MethodResult* entry) { return std::fmax(entry->summary.validationAuc, 0); });
        entries.resize(kMostSweepRows / 2);
    }
    TableRows rows{{"Method", "Setting", "Validation AUC", "Subject AUC", "Pair AUC"}};
    for (const MethodResult* entry : entries) {
        const bool best = sweep.best >= 0 && entry == &sweep.methods[sweep.best];
        rows.push_back({findMethod(entry->method).title, cellTitle(sweep.plan.axes, entry->cell).toStdString(),
                        printedNumber(entry->summary.validationAuc) + (best ? " (best)" : ""),
                        printedEstimate(entry->summary.metrics[Metric::SubjectAuc], " "),
                        printedEstimate(entry->summary.metrics[Metric::PairAuc], " ")});
    }
    const std::string which = shortened ? fmt::format("The {} of {} cells with the highest validation AUC",
                                                      entries.size(), sweep.methods.size())
                                        : "The cells of the sweep";
    report.page.table(which + ". Validation uses training subjects only; the other figures are on unseen people, with "
                              "95% intervals.",
                      rows);
}

}  // namespace

void addResultsSection(ReportContext& report, const StudyResult& evaluation) {
    const MethodResult& judged = evaluation.methods[judgedEntry(evaluation)];
    report.page.heading("Results");
    addMetricTable(report, evaluation);
    addComparisonTable(report, evaluation);
    std::vector curves{rocFigure(evaluation, Metric::SubjectAuc), rocFigure(evaluation, Metric::PairAuc)};
    curves[0].title = "Subjects";
    curves[1].title = "Pairs";
    addFigures(report,
               "ROC curves on unseen people, for naming a person's group (subjects) and for telling whether two people "
               "share a group (pairs). Lines are means over the splits, and bands one standard deviation.",
               curves, 370);
    addFigures(report, "The methods side by side on the same splits, with 95% intervals.",
               {metricBarsFigure(evaluation, {Metric::SubjectAuc, Metric::PairAuc, Metric::BalancedAccuracy})}, 250);
    const Figure permutations = permutationFigure(evaluation, judged);
    addFigures(report, "The permutation test: " + permutations.caption.toStdString(), {permutations}, 230);
    addSiteTable(report, judged);
}

void addSweepSection(ReportContext& report, const StudyResult& sweep) {
    std::vector<std::string> names;
    std::vector<std::string> ranges;
    for (const SweepAxis& axis : sweep.plan.axes) {
        names.push_back(findParameter(axis.parameter).label);
        ranges.push_back(fmt::format("{} was set to {}", axis.parameter, fmt::join(axis.values, ", ")));
    }
    report.page.heading(fmt::format("Sweep: {}", fmt::join(names, " × ")));
    report.page.paragraph(fmt::format("In turn, {}. {} All cells share these splits. {}", fmt::join(ranges, " and "),
                                      describeSplits(sweep), sweep.verdict));
    for (const Figure& figure : sweepFigures(sweep, Metric::SubjectAuc)) {
        addFigures(report, "The subject AUC on unseen people. " + figure.caption.toStdString(), {figure}, 290);
    }
    addSweepTable(report, sweep);
}

}  // namespace cohortex
