#include "app/study_output.h"

#include "app/cohort_options.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/requests/analyst.h"
#include "engine/analysis/statistics/verdict.h"
#include "engine/analysis/study/remedies.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/io/csv_writer.h"
#include "engine/model/method.h"
#include "engine/store/output.h"
#include "engine/store/result_folder.h"
#include "engine/store/tables/study_tables.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kLongJobSeconds = 20;

void printAddedEdges(const StudyResult& result) {
    for (const MethodResult& entry : result.methods) {
        if (findMethod(entry.method).walks) {
            printLine(fmt::format("The walks of {} added {:.0f} edges to the group graph, on average.",
                                  findMethod(entry.method).title, entry.summary.addedEdges));
        }
    }
}

void printReplication(const ReplicationSweep& replication) {
    printLine();
    printLine(replication.summary());
    if (!replication.cells.empty()) {
        printTable(replication.table());
    }
}

void printStudy(const StudyResult& result) {
    const Roster& roster = *result.roster;
    const Target& target = roster.target;
    printLine(fmt::format("{}: {}, {} regions; the {} is '{}'.", roster.name, roster.headCount(), roster.regionCount,
                          target.isContinuous() ? "score" : "positive group",
                          target.isContinuous() ? target.column : target.positiveName()));
    printLine();
    printLine(result.verdict);
    if (!result.measuresVerdict.empty()) {
        printLine(result.measuresVerdict);
    }
    for (const Texts& lines : {confoundsWithRemedies(result), result.notes}) {
        std::ranges::for_each(lines, printLine);
    }

    using enum Metric;
    const auto title = fmt::format("Mean ± deviation over {} split{} ({}); chance is an {} of {}", result.splits.size(),
                                   result.splits.size() == 1 ? "" : "s", splitName(result.plan.split),
                                   target.kind().shortName, target.chance(target.kind().main));
    const Table summary = summaryTable(result);
    const auto keys = [&](const std::vector<Metric>& more, const Texts& last) {
        Texts all = withSettingKeys(result, headlineKeys(roster, more));
        all.insert(all.end(), last.begin(), last.end());
        return all;
    };
    if (result.plan.isSweep()) {
        printTitled(
            title,
            summary.only(keys({PairAuc, BalancedAccuracy, Mae}, {validationKey(target), "added_edges", "remark"})),
            Uncertainty::Deviation);
        return;
    }
    printTitled(title, summary.only(keys({PairAuc, Accuracy, BalancedAccuracy, Sensitivity, Specificity, Mae}, {})),
                Uncertainty::Deviation);
    printAddedEdges(result);
    printTitled("95% intervals, from resampling people",
                summary.only(keys({PartialR, target.kind().side}, {"permutation_p", "remark"})));
    printTitled("Paired differences, with 95% intervals",
                differencesTable(result).only(
                    {"method", "less", metricRow(target.kind().main).column, metricRow(target.kind().side).column}));
    const MethodResult& judged = result.methods[judgedEntry(result)];
    printTitled(fmt::format("{} by measure", findMethod(judged.method).title), measuresTable(result, &judged));
    printTitled(fmt::format("{} by site", findMethod(judged.method).title), sitesTable(result, &judged));
}

}  // namespace

void runAndPrintStudy(const Arguments& arguments, const Job& job) {
    const StudyPlan plan = readPlan(arguments);
    const std::filesystem::path folder = arguments.requiredPath("out");
    const auto cohort = std::make_shared<const Cohort>(openMeasures(arguments, job));
    if (const StudyCost cost = estimateStudy(*cohort, plan); cost.seconds > kLongJobSeconds) {
        printNote(cost.text() + ".");
    }
    try {
        writeAndPrintStudy(cohort, job, [&](const MoreFiles& more) {
            return runStudyInto(folder, arguments.has("overwrite"), *cohort, plan, job, more);
        });
    } catch (const Cancelled&) {
        if (holdsUnfinishedRun(folder)) {
            printNote("The finished fits are kept. Give the same command again to go on.");
        }
        throw;
    }
}

void writeAndPrintStudy(const CohortPtr& cohort, const Job& job,
                        const std::function<StudyResultPtr(const MoreFiles&)>& write) {
    std::optional<ReplicationSweep> replication;
    printStudy(*write([&](const StudyResult& result) {
        if (!result.plan.isSweep() || result.plan.isLearningCurve()) {
            return NamedFiles();
        }
        replication =
            Analyst(cohort, result.roster, std::make_shared<MemoryStore>()).replicationSweep(result.plan, job);
        return NamedFiles{{"replication.csv", csvText(replication->table())}};
    }));
    if (replication) {
        printReplication(*replication);
    }
}

}  // namespace cohortex
