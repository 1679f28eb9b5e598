#include "engine/analysis/study/outcome.h"

namespace cohortex {
namespace {

Record fitSummaryRecord(const FitSummary& fit) {
    std::vector<double> history;
    for (const EpochReport& report : fit.history) {
        history.insert(history.end(), {static_cast<double>(report.epoch), report.loss, report.validationAuc});
    }
    return {{{"validationAuc", fit.validationAuc},
             {"history", history},
             {"graphEdges", static_cast<double>(fit.graphEdges)},
             {"addedEdges", static_cast<double>(fit.addedEdges)}}};
}

FitSummary restoreFitSummary(const Record& record) {
    FitSummary fit{.validationAuc = record.get<double>("validationAuc"),
                   .graphEdges = record.integer("graphEdges"),
                   .addedEdges = record.integer("addedEdges")};
    const auto& history = record.get<std::vector<double>>("history");
    for (std::size_t index = 0; index + 2 < history.size(); index += 3) {
        fit.history.push_back({static_cast<int>(history[index]), history[index + 1], history[index + 2]});
    }
    return fit;
}

}  // namespace

Record outcomeRecord(const Outcome& outcome) {
    Record record{{{"key", outcome.key},
                   {"groupScores", outcome.groupScores},
                   {"predicted", outcome.predicted},
                   {"pairAucShifts", outcome.pairAucShifts},
                   {"partialShifts", outcome.partialShifts},
                   {"pairRoc", outcome.pairRoc},
                   {"samePairs", outcome.pairHistogram.same},
                   {"differentPairs", outcome.pairHistogram.different},
                   {"viewSubjects", outcome.view.subjects},
                   {"similarity", outcome.view.similarity},

                   {"fit", std::vector{fitSummaryRecord(outcome.fit)}},
                   {"tuned", std::vector{outcome.tuned.record()}},
                   {"diverged", static_cast<double>(outcome.diverged)}}};
    for (int metric = 0; metric < kMetricCount; ++metric) {
        record.fields[metricRow(Metric{metric}).column] = outcome.metrics.values[metric];
    }
    return record;
}

Outcome restoreOutcome(const Record& record) {
    using Numbers = std::vector<double>;
    Outcome outcome{.key = record.get<std::string>("key"),
                    .groupScores = record.get<Matrix>("groupScores"),
                    .predicted = record.get<std::vector<int>>("predicted"),
                    .pairAucShifts = record.get<Numbers>("pairAucShifts"),
                    .partialShifts = record.getOr<Numbers>("partialShifts", {}),
                    .pairRoc = record.get<Numbers>("pairRoc"),
                    .pairHistogram = {record.get<Numbers>("samePairs"), record.get<Numbers>("differentPairs")},
                    .view = {record.get<std::vector<int>>("viewSubjects"), record.get<Matrix>("similarity")},
                    .fit = restoreFitSummary(record.child("fit")),
                    .tuned = Settings(record.child("tuned")),
                    .diverged = record.integer("diverged") != 0};
    for (int metric = 0; metric < kMetricCount; ++metric) {
        outcome.metrics.values[metric] = record.getOr(metricRow(Metric{metric}).column, kUnknown);
    }
    return outcome;
}

}  // namespace cohortex
