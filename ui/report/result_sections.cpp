#include "engine/analysis/statistics/verdict.h"
#include "engine/cohort/column_titles.h"
#include "engine/model/method.h"
#include "engine/store/tables/study_tables.h"
#include "ui/figures/exploration_figures.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/score_figures.h"
#include "ui/figures/study_figures.h"
#include "ui/figures/sweep_figures.h"
#include "ui/report/methods_text.h"
#include "ui/report/report_sections.h"

#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kMostSweepRows = 20;

void addMetricTable(ReportContext& report, const StudyResult& study) {
    const Target& target = study.roster->target;

    std::vector<TableCell> chance{"Chance"};
    Texts keys{"method"};
    using enum Metric;
    for (const Metric metric :
         headlineMetrics(*study.roster, {PartialR, PairAuc, BalancedAccuracy, Sensitivity, Specificity, Mae})) {
        keys.emplace_back(metricRow(metric).column);
        chance.emplace_back(target.chance(metric));
    }
    Table table = summaryTable(study).only(keys).rounded(2);
    table.rows.push_back(chance);
    report.page.table(
        fmt::format("Performance on unseen people: the mean over {} splits, with its 95% interval. {}",
                    study.splits.size(),
                    target.isContinuous()
                        ? fmt::format("The error is in the units of {}.", quotedColumn(target.column))
                        : fmt::format("Sensitivity and specificity are for the group '{}'.", target.positiveName())),
        table, "\n");
}

void addSweepTable(ReportContext& report, const StudyResult& sweep) {
    const Target& target = sweep.roster->target;
    Table table =
        summaryTable(sweep)
            .only(withSettingKeys(sweep, {metricRow(target.kind().main).column, metricRow(target.kind().side).column,
                                          validationKey(target), "remark"}))
            .rounded(2);
    std::string which = "The cells of the sweep";
    if (table.rows.size() > kMostSweepRows) {
        std::ranges::stable_sort(table.rows, std::greater(),
                                 [](const auto& row) { return std::fmax(std::get<double>(row.rbegin()[1]), 0); });
        table.rows.resize(kMostSweepRows / 2);
        which = fmt::format("The {} of {} cells with the highest validation {}", table.rows.size(),
                            sweep.methods.size(), target.kind().shortName);
    }
    report.page.table(
        which + ". Validation uses training subjects only; the other figures are on unseen people, with 95% intervals.",
        table);
}

void addSweptCommunities(ReportContext& report, const StudyResult& sweep, const ReplicationSweep& replication) {
    if (replication.cells.empty()) {
        return;
    }
    report.page.paragraph(replication.summary());
    if (replication.moves(kReliability)) {
        const SweepView view{
            .style = usualSweepStyle(sweep.plan), .method = sweep.plan.methods.front(), .replication = &replication};
        const Figure figure = sweepFigure(sweep, view).figure;
        addFigures(report, "The reliability of the communities. " + figure.caption.toStdString(), {figure}, 260);
    }
}

void addRocCurves(ReportContext& report, const StudyResult& evaluation) {
    std::vector curves{rocFigure(evaluation, Metric::SubjectAuc), rocFigure(evaluation, Metric::PairAuc)};
    curves[0].title = "Subjects";
    curves[1].title = "Pairs";
    addFigures(report,
               "ROC curves on unseen people, for naming a person's group (subjects) and for telling whether two people "
               "share a group (pairs). Lines are means over the splits, and bands one standard deviation.",
               curves, 370);
}

}  // namespace

void addResultsSection(ReportContext& report, const StudyResult& evaluation) {
    const MethodResult& judged = evaluation.methods[judgedEntry(evaluation)];
    const Target& target = evaluation.roster->target;
    report.page.heading("Prediction");
    addMetricTable(report, evaluation);
    report.page.table(
        "Paired differences on the same people, with 95% intervals. An interval that includes 0 shows no "
        "clear difference.",
        differencesTable(evaluation)
            .only({"method", "less", metricRow(target.kind().main).column, metricRow(target.kind().side).column}));
    if (target.isContinuous()) {
        const Figure predictions = predictionFigure(evaluation, judged);
        addFigures(report, "Predicted against observed scores. " + predictions.caption.toStdString(), {predictions},
                   370);
    } else {
        addRocCurves(report, evaluation);
    }
    addFigures(report, "The methods side by side on the same splits, with 95% intervals.",
               {metricBarsFigure(evaluation,
                                 headlineMetrics(*evaluation.roster, {Metric::PairAuc, Metric::BalancedAccuracy}))},
               250);
    const Figure permutations = permutationFigure(evaluation, judged);
    addFigures(report, "The permutation test: " + permutations.caption.toStdString(), {permutations}, 230);
    if (!evaluation.measuresVerdict.empty()) {
        report.page.paragraph(evaluation.measuresVerdict);
        addFigures(report, "Each measure alone and all together, on the same people and splits, with 95% intervals.",
                   {measuresFigure(evaluation, judged)}, 150 + 16 * static_cast<int>(judged.summary.measures.size()));
        report.page.table("What the other measures add to each, with paired 95% intervals.",
                          measuresTable(evaluation, &judged).rounded(2));
    }
    addFigures(report, "The result at each site and over all of them, with 95% intervals.",
               {siteFigure(evaluation, judged)}, 150 + 16 * std::min(evaluation.roster->siteCount(), 40));
    report.page.table(fmt::format("{} within each site, with 95% intervals.", findMethod(judged.method).title),
                      sitesTable(evaluation, &judged).rounded(2));
}

void addColumnFigures(ReportContext& report, const Run& evaluation, const std::string& column) {
    if (!evaluation.cohort) {
        throw Error("The cohort's files have moved or changed since the run, so '{}' cannot be read.", column);
    }
    const StudyResult& study = *evaluation.result;
    const MethodResult& judged = study.methods[judgedEntry(study)];
    const Variable variable = findVariable(*evaluation.cohort, column);
    MapPicture picture;
    picture.colourBy(*evaluation.cohort, &variable);
    picture.placeByScore(PeopleMap(std::make_shared<const Traits>(evaluation.cohort, report.job), false, report.job),
                         study);
    addFigures(
        report,
        fmt::format("Each person's held-out score against {0}, and the map of subjects by {0}.", variable.key.title()),
        {scoreAgainstFigure(study, judged, variable), mapFigure(*evaluation.cohort, picture)}, 330);
}

void addSweepSection(ReportContext& report, const Run& run, Analyst& analyst) {
    const StudyResult& sweep = *run.result;
    std::vector<std::string> names;
    std::vector<std::string> ranges;
    for (const SweepAxis& axis : sweep.plan.axes) {
        names.push_back(findParameter(axis.parameter).label);
        ranges.push_back(fmt::format("'{}' was set to {}", names.back(), fmt::join(axis.values, ", ")));
    }
    report.page.heading(fmt::format("Sweep: {}", fmt::join(names, " × ")));
    report.page.paragraph(fmt::format("In turn, {}. {} All cells share these splits. {}", fmt::join(ranges, " and "),
                                      describeSplits(sweep), sweep.verdict));
    const Target& target = sweep.roster->target;
    for (const Figure& figure : sweep.plan.isLearningCurve() ? std::vector{learningCurveFigure(sweep)}
                                                             : sweepFigures(sweep, target.kind().main)) {
        addFigures(report,
                   fmt::format("The {} on unseen people. {}", target.kind().mainName, figure.caption.toStdString()),
                   {figure}, 290);
    }
    // The figure shows cells that do not differ, and a table of them would say no more.
    if (!sweep.withinNoise || sweep.plan.isLearningCurve()) {
        addSweepTable(report, sweep);
    }
    if (analyst.cohort() && !sweep.plan.isLearningCurve()) {
        addSweptCommunities(report, sweep, analyst.replicationSweep(sweep.plan, report.job));
    }
}

}  // namespace cohortex
