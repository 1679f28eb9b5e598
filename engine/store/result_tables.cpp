#include "engine/store/result_tables.h"

#include "engine/io/csv_writer.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <ranges>

namespace cohortex {
namespace {

/// In a sweep, its first columns are the varied parameters.
CsvWriter methodCsv(const StudyResult& result, const std::vector<std::string>& columns) {
    std::vector<std::string> header;
    std::ranges::transform(result.plan.axes, std::back_inserter(header), &SweepAxis::parameter);
    header.emplace_back("method");
    header.insert(header.end(), columns.begin(), columns.end());
    return CsvWriter(header, result.roster->simulated);
}

CsvWriter& startRow(CsvWriter& table, const MethodResult& entry) {
    for (const std::string& value : entry.cell) {
        table.text(value);
    }
    return table.text(entry.method);
}

auto askedFor(const StudyResult& result) {
    return result.methods | std::views::filter([](const MethodResult& entry) { return !entry.rival; });
}

CsvWriter& writeInterval(CsvWriter& table, const Estimate& estimate) {
    return table.number(estimate.mean).number(estimate.low).number(estimate.high);
}

std::string metricsTable(const StudyResult& result) {
    std::vector<std::string> columns{"repeat"};
    std::ranges::transform(kMetrics, std::back_inserter(columns), metricColumn);
    columns.insert(columns.end(), {"validation_auc", "added_edges", "split", "tuned"});
    CsvWriter table = methodCsv(result, columns);
    for (const MethodResult& entry : askedFor(result)) {
        for (std::size_t split = 0; split < result.splits.size(); ++split) {
            const Outcome& outcome = *entry.outcomes[split];
            startRow(table, entry).number(split + 1);
            for (const Metric metric : kMetrics) {
                table.number(outcome.metrics[metric]);
            }
            std::vector<std::string> tuned;
            for (const auto& [name, value] : outcome.tuned.values()) {
                tuned.push_back(fmt::format("{}={}", name, value));
            }
            table.number(outcome.fit.validationAuc).number(outcome.fit.addedEdges).text(result.splits[split].name);
            table.text(fmt::format("{}", fmt::join(tuned, " ")));
            table.endRow();
        }
    }
    return table.contents();
}

/// Calls `write` with each subject of the split and its row among the test subjects, which is -1 for training.
template <typename Write>
void forEachSubject(const Split& split, const Write& write) {
    for (const int subject : split.train) {
        write(subject, -1);
    }
    for (int row = 0; row < std::ssize(split.test); ++row) {
        write(split.test[row], row);
    }
}

void writeRole(CsvWriter& table, const Roster& roster, std::size_t split, int subject, bool tested) {
    table.number(split + 1).text(roster.ids[subject]).text(tested ? "test" : "train");
    table.text(roster.groupNames[roster.groups[subject]]);
}

std::string subjectsTable(const StudyResult& result) {
    const Roster& roster = *result.roster;
    const int extraScores = roster.groupCount() > 2 ? roster.groupCount() : 0;
    std::vector<std::string> columns{"repeat", "id", "role", "label", "score", "predicted", "site"};
    for (int group = 0; group < extraScores; ++group) {
        columns.push_back("score_" + roster.groupNames[group]);
    }
    CsvWriter table = methodCsv(result, columns);
    for (const MethodResult& entry : askedFor(result)) {
        for (std::size_t split = 0; split < result.splits.size(); ++split) {
            const Outcome& outcome = *entry.outcomes[split];
            forEachSubject(result.splits[split], [&](int subject, int testRow) {
                const auto score = [&](int group) {
                    return testRow < 0 ? kUnknown : outcome.groupScores(testRow, group);
                };
                writeRole(startRow(table, entry), roster, split, subject, testRow >= 0);
                table.number(score(roster.positiveGroup));
                table.text(testRow < 0 ? "" : roster.groupNames[outcome.predicted[testRow]]);
                table.text(roster.siteNames[roster.sites[subject]]);
                for (int group = 0; group < extraScores; ++group) {
                    table.number(score(group));
                }
                table.endRow();
            });
        }
    }
    return table.contents();
}

std::string splitsTable(const StudyResult& result) {
    CsvWriter table({"repeat", "id", "role", "label"}, result.roster->simulated);
    for (std::size_t split = 0; split < result.splits.size(); ++split) {
        forEachSubject(result.splits[split], [&](int subject, int testRow) {
            writeRole(table, *result.roster, split, subject, testRow >= 0);
            table.endRow();
        });
    }
    return table.contents();
}

std::string summaryTable(const StudyResult& result) {
    CsvWriter table = methodCsv(result, {"metric", "mean", "low", "high", "deviation", "permutation_p"});
    for (const MethodResult& entry : result.methods) {
        for (const Metric metric : kMetrics) {
            const Estimate& estimate = entry.summary.metrics[metric];
            writeInterval(startRow(table, entry).text(metricColumn(metric)), estimate)
                .number(estimate.deviation)
                .number(metric == Metric::SubjectAuc ? entry.summary.permutationP : kUnknown);
            table.endRow();
        }
    }
    return table.contents();
}

std::string differencesTable(const StudyResult& result) {
    CsvWriter table = methodCsv(result, {"less", "metric", "difference", "low", "high"});
    for (const Comparison& comparison : result.comparisons) {
        for (const Metric metric : kMetrics) {
            table.text(comparison.first).text(comparison.second).text(metricColumn(metric));
            writeInterval(table, comparison.difference[metric]);
            table.endRow();
        }
    }
    return table.contents();
}

std::string sitesTable(const StudyResult& result) {
    CsvWriter table = methodCsv(result, {"site", "subjects", "subject_auc", "subject_auc_low", "subject_auc_high",
                                         "accuracy", "accuracy_low", "accuracy_high"});
    for (const MethodResult& entry : askedFor(result)) {
        for (const SiteResult& site : entry.summary.sites) {
            startRow(table, entry).text(site.site).number(site.subjects);
            writeInterval(writeInterval(table, site.subjectAuc), site.accuracy);
            table.endRow();
        }
    }
    return table.contents();
}

std::string permutationsTable(const StudyResult& result) {
    CsvWriter table = methodCsv(result, {"permutation", "subject_auc"});
    for (const MethodResult& entry : result.methods) {
        for (std::size_t index = 0; index < entry.permutedAucs.size(); ++index) {
            startRow(table, entry).number(index + 1).number(entry.permutedAucs[index]);
            table.endRow();
        }
    }
    return table.contents();
}

}  // namespace

std::map<std::string, std::string> resultTables(const StudyResult& result) {
    std::map<std::string, std::string> tables{{"summary.csv", summaryTable(result)}};
    if (result.plan.isSweep()) {
        tables["sweep.csv"] = metricsTable(result);
        tables["splits.csv"] = splitsTable(result);
        return tables;
    }
    tables["metrics.csv"] = metricsTable(result);
    tables["subjects.csv"] = subjectsTable(result);
    if (!result.comparisons.empty()) {
        tables["differences.csv"] = differencesTable(result);
    }
    if (result.roster->siteCount() > 1) {
        tables["sites.csv"] = sitesTable(result);
    }
    if (result.plan.permutations > 0) {
        tables["permutations.csv"] = permutationsTable(result);
    }
    return tables;
}

}  // namespace cohortex
