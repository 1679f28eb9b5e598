#include "engine/analysis/statistics/verdict.h"
#include "engine/model/method.h"
#include "engine/store/study_tables.h"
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
    const Target& target = study.roster->target;

    std::vector<TableCell> chance{"Chance"};
    Texts keys{"method"};
    for (const Metric metric :
         {Metric::SubjectAuc, Metric::PairAuc, Metric::BalancedAccuracy, Metric::Sensitivity, Metric::Specificity}) {
        keys.emplace_back(metricRow(metric).column);
        chance.emplace_back(target.chance(metric));
    }
    Table table = summaryTable(study).only(keys).rounded(2);
    table.rows.push_back(chance);
    report.page.table(fmt::format("Performance on unseen people: the mean over {} splits, with its 95% interval. "
                                  "Sensitivity and specificity are for the group '{}'.",
                                  study.splits.size(), target.positiveName()),
                      table, "\n");
}

void addSweepTable(ReportContext& report, const StudyResult& sweep) {
    Table table = summaryTable(sweep)
                      .only(withSettingKeys(sweep, {"subject_auc", "pair_auc", "validation_auc", "remark"}))
                      .rounded(2);
    std::string which = "The cells of the sweep";
    if (table.rows.size() > kMostSweepRows) {
        std::ranges::stable_sort(table.rows, std::greater(),
                                 [](const auto& row) { return std::fmax(std::get<double>(row.rbegin()[1]), 0); });
        table.rows.resize(kMostSweepRows / 2);
        which =
            fmt::format("The {} of {} cells with the highest validation AUC", table.rows.size(), sweep.methods.size());
    }
    report.page.table(
        which + ". Validation uses training subjects only; the other figures are on unseen people, with 95% intervals.",
        table);
}

}  // namespace

void addResultsSection(ReportContext& report, const StudyResult& evaluation) {
    const MethodResult& judged = evaluation.methods[judgedEntry(evaluation)];
    report.page.heading("Results");
    addMetricTable(report, evaluation);
    report.page.table("Paired differences on the same people, with 95% intervals. An interval that includes 0 shows no "
                      "clear difference.",
                      differencesTable(evaluation).only({"method", "less", "subject_auc", "pair_auc"}));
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
    report.page.table(fmt::format("{} within each site, with 95% intervals.", findMethod(judged.method).title),
                      sitesTable(evaluation, &judged).rounded(2));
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
