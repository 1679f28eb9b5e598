#include "app/study_output.h"

#include "app/cohort_options.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/statistics/verdict.h"
#include "engine/analysis/study_cost.h"
#include "engine/model/method.h"
#include "engine/store/output.h"
#include "engine/store/result_folder.h"
#include "engine/store/study_tables.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kLongJobSeconds = 20;

void printTitled(const std::string& title, const Table& table, Uncertainty uncertainty = Uncertainty::Interval) {
    if (!table.rows.empty()) {
        printLine();
        printLine(title);
        printTable(table, uncertainty);
    }
}

void printAddedEdges(const StudyResult& result) {
    for (const MethodResult& entry : result.methods) {
        if (findMethod(entry.method).walks) {
            printLine(fmt::format("The walks of {} added {:.0f} edges to the group graph, on average.", entry.method,
                                  entry.summary.addedEdges));
        }
    }
}

}  // namespace

Run runAndPrintStudy(const Arguments& arguments, const Job& job) {
    const StudyPlan plan = readPlan(arguments);
    const std::string folder = arguments.required("out");
    const auto cohort = std::make_shared<const Cohort>(openCohort(arguments, job));
    if (const StudyCost cost = estimateStudy(*cohort, plan); cost.seconds > kLongJobSeconds) {
        printNote(cost.text() + ".");
    }
    try {
        const StudyResultPtr result = runStudyInto(folder, arguments.has("overwrite"), *cohort, plan, job);
        printStudy(*result);
        return {.cohort = cohort, .result = result};
    } catch (const Cancelled&) {
        if (holdsUnfinishedRun(folder)) {
            printNote("The finished fits are kept. Give the same command again to go on.");
        }
        throw;
    }
}

void printStudy(const StudyResult& result) {
    const Roster& roster = *result.roster;
    printLine(fmt::format("{}: {}{} subjects, {} regions; the positive group is '{}'.", roster.name, roster.size(),
                          roster.simulated ? " simulated" : "", roster.regionCount,
                          roster.target.groupNames[roster.target.positiveGroup]));
    printLine();
    printLine(result.verdict);
    for (const std::string& note : result.notes) {
        printLine(note);
    }
    const auto title =
        fmt::format("Mean ± deviation over {} split{} ({}); chance is an AUC of 0.5", result.splits.size(),
                    result.splits.size() == 1 ? "" : "s", splitName(result.plan.split));
    const Table summary = summaryTable(result);
    if (result.plan.isSweep()) {
        printTitled(title,
                    summary.only(withSettingKeys(result, {"pair_auc", "subject_auc", "balanced_accuracy",
                                                          "validation_auc", "added_edges", "remark"})),
                    Uncertainty::Deviation);
        return;
    }
    printTitled(title, summary.only(withSettingKeys(result, metricKeys(roster.target))), Uncertainty::Deviation);
    printAddedEdges(result);
    printTitled("95% intervals, from resampling people",
                summary.only({"method", "subject_auc", "pair_auc", "balanced_accuracy", "permutation_p", "remark"}));
    printTitled("Paired differences, with 95% intervals",
                differencesTable(result).only({"method", "less", "subject_auc", "pair_auc"}));
    const MethodResult& judged = result.methods[judgedEntry(result)];
    printTitled(fmt::format("{} by site", judged.method), sitesTable(result, &judged));
}

}  // namespace cohortex
