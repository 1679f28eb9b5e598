#include "app/study_output.h"

#include "app/cohort_options.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/study_cost.h"
#include "engine/store/output_folder.h"
#include "engine/store/result_folder.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr double kLongJobSeconds = 20;

std::string figureText(double value) {
    return decimalText(value, 3);
}

std::string spreadText(const Estimate& estimate) {
    return figureText(estimate.mean) + (std::isnan(estimate.deviation) ? "" : " ± " + figureText(estimate.deviation));
}

std::string boundedText(const Estimate& estimate) {
    return std::isnan(estimate.mean)
               ? "-"
               : fmt::format("{:.3f} ({:.3f} to {:.3f})", estimate.mean, estimate.low, estimate.high);
}

void printSection(const std::string& title, const TextRows& rows) {
    if (rows.size() > 1) {
        printLine();
        printLine(title);
        printTable(rows);
    }
}

TextRows metricRows(const StudyResult& result) {
    TextRows rows{{"Method"}};
    std::ranges::transform(kMetrics, std::back_inserter(rows.front()), metricTitle);
    for (const MethodResult& entry : result.methods) {
        if (!entry.rival) {
            auto& row = rows.emplace_back(1, entry.method);
            std::ranges::transform(entry.summary.metrics.values, std::back_inserter(row), spreadText);
        }
    }
    return rows;
}

TextRows intervalRows(const StudyResult& result) {
    TextRows rows{{"Method", "Pair AUC", "Subject AUC", "Balanced accuracy"}};
    for (const MethodResult& entry : result.methods) {
        const auto& metrics = entry.summary.metrics;
        rows.push_back({entry.method + (entry.rival ? " (for comparison)" : ""), boundedText(metrics[Metric::PairAuc]),
                        boundedText(metrics[Metric::SubjectAuc]), boundedText(metrics[Metric::BalancedAccuracy])});
        if (result.plan.permutations > 0) {
            rows.back().push_back(figureText(entry.summary.permutationP));
        }
    }
    if (result.plan.permutations > 0) {
        rows.front().emplace_back("Permutation p");
    }
    return rows;
}

TextRows differenceRows(const StudyResult& result) {
    TextRows rows{{"Methods", "Pair AUC", "Subject AUC"}};
    for (const Comparison& comparison : result.comparisons) {
        if (comparison.first == result.plan.methods.front()) {
            rows.push_back({fmt::format("{} less {}", comparison.first, comparison.second),
                            boundedText(comparison.difference[Metric::PairAuc]),
                            boundedText(comparison.difference[Metric::SubjectAuc])});
        }
    }
    return rows;
}

TextRows siteRows(const StudyResult& result) {
    TextRows rows{{"Site", "Subjects"}};
    for (const SiteResult& site : result.methods.front().summary.sites) {
        rows.push_back({site.site, std::to_string(site.subjects)});
    }
    for (const MethodResult& entry : result.methods) {
        if (!entry.rival) {
            rows.front().push_back(entry.method);
            for (std::size_t site = 0; site < entry.summary.sites.size(); ++site) {
                rows[site + 1].push_back(figureText(entry.summary.sites[site].subjectAuc.mean));
            }
        }
    }
    return rows;
}

TextRows sweepRows(const StudyResult& result) {
    TextRows rows(1);
    std::ranges::transform(result.plan.axes, std::back_inserter(rows.front()), &SweepAxis::parameter);
    rows.front().insert(rows.front().end(), {"Method", "Pair AUC", "Subject AUC", "Balanced accuracy", "Validation AUC",
                                             "Added edges", ""});
    for (int index = 0; index < std::ssize(result.methods); ++index) {
        const MethodResult& entry = result.methods[index];
        const auto& metrics = entry.summary.metrics;
        auto& row = rows.emplace_back(entry.cell);
        row.insert(row.end(),
                   {entry.method, spreadText(metrics[Metric::PairAuc]), spreadText(metrics[Metric::SubjectAuc]),
                    spreadText(metrics[Metric::BalancedAccuracy]), figureText(entry.summary.validationAuc),
                    fmt::format("{:.0f}", entry.summary.addedEdges), index == result.best ? "best" : ""});
    }
    return rows;
}

void printAddedEdges(const StudyResult& result) {
    for (const MethodResult& entry : result.methods) {
        if (entry.settings.contains("walks")) {
            printLine(fmt::format("The walks of {} added {:.0f} edges to the group graph, on average.", entry.method,
                                  entry.summary.addedEdges));
        }
    }
}

}  // namespace

void runAndPrintStudy(const Arguments& arguments, const Job& job) {
    const StudyPlan plan = readPlan(arguments);
    const std::string folder = arguments.required("out");
    const Cohort cohort = openCohort(arguments, job);
    if (const StudyCost cost = estimateStudy(cohort, plan); cost.seconds > kLongJobSeconds) {
        printNote(cost.text() + ".");
    }
    try {
        printStudy(*runStudyInto(folder, arguments.has("overwrite"), cohort, plan, job));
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
                          roster.groupNames[roster.positiveGroup]));
    printLine();
    printLine(result.verdict);
    for (const std::string& note : result.notes) {
        printLine(note);
    }
    const auto title =
        fmt::format("Mean ± deviation over {} split{} ({}); chance is an AUC of 0.5", result.splits.size(),
                    result.splits.size() == 1 ? "" : "s", splitName(result.plan.split));
    if (result.plan.isSweep()) {
        printSection(title, sweepRows(result));
        return;
    }
    printSection(title, metricRows(result));
    printAddedEdges(result);
    printSection("95% intervals, from resampling people", intervalRows(result));
    printSection("Paired differences, with 95% intervals", differenceRows(result));
    printSection("Subject AUC by site", siteRows(result));
}

}  // namespace cohortex
