#include "engine/store/tables/result_tables.h"

#include "engine/io/csv_writer.h"
#include "engine/store/tables/study_tables.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <ranges>

namespace cohortex {
namespace {

using ResultRow = std::vector<TableCell>;

CsvStream resultCsv(const StudyResult& result, const Texts& keys) {
    return CsvStream({.columns = convertAll(keys, [](const std::string& key) { return TableColumn{key}; }),
                      .simulated = result.roster->simulated});
}

/// Begins the row anew, with the cells that withSettingKeys() adds.
void startRow(ResultRow& row, const MethodResult& entry) {
    row.assign(entry.cell.begin(), entry.cell.end());
    row.emplace_back(entry.method);
}

auto askedFor(const StudyResult& result) {
    return result.methods | std::views::filter([](const MethodResult& entry) { return !entry.rival; });
}

std::string metricsTable(const StudyResult& result) {
    std::vector<std::string> columns{"repeat"};
    for (const Metric metric : result.roster->target.kind().metrics) {
        columns.emplace_back(metricRow(metric).column);
    }
    columns.insert(columns.end(), {validationKey(result.roster->target), "added_edges", "split", "tuned"});
    CsvStream csv = resultCsv(result, withSettingKeys(result, columns));
    ResultRow row;
    for (const MethodResult& entry : askedFor(result)) {
        for (std::size_t split = 0; split < result.splits.size(); ++split) {
            const Outcome& outcome = *entry.outcomes[split];
            startRow(row, entry);
            row.emplace_back(split + 1.0);
            for (const Metric metric : result.roster->target.kind().metrics) {
                row.emplace_back(outcome.metrics[metric]);
            }
            std::vector<std::string> tuned;
            for (const auto& [name, value] : outcome.tuned.values()) {
                tuned.push_back(fmt::format("{}={}", name, value));
            }
            row.insert(row.end(), {outcome.fit.validationMetric, static_cast<double>(outcome.fit.addedEdges),
                                   result.splits[split].name, fmt::to_string(fmt::join(tuned, " "))});
            csv.add(row);
        }
    }
    return std::move(csv).finish();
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

void addRole(ResultRow& row, const Roster& roster, std::size_t split, int subject, bool tested) {
    row.emplace_back(split + 1.0);
    row.emplace_back(roster.ids[subject]);
    row.emplace_back(tested ? "test" : "train");
    if (roster.target.isContinuous()) {
        row.emplace_back(roster.target.scores[subject]);
    } else {
        row.emplace_back(roster.target.valueText(subject));
    }
}

std::string subjectsTable(const StudyResult& result) {
    const Roster& roster = *result.roster;
    const int extraScores = roster.target.groupCount() > 2 ? roster.target.groupCount() : 0;
    std::vector<std::string> columns{"repeat", "id", "role", "label", "score", "predicted", "site"};
    for (int group = 0; group < extraScores; ++group) {
        columns.push_back("score_" + roster.target.groupNames[group]);
    }
    CsvStream csv = resultCsv(result, withSettingKeys(result, columns));
    ResultRow row;
    for (const MethodResult& entry : askedFor(result)) {
        for (std::size_t split = 0; split < result.splits.size(); ++split) {
            const Outcome& outcome = *entry.outcomes[split];
            forEachSubject(result.splits[split], [&](int subject, int testRow) {
                const auto score = [&](int group) -> double {
                    return testRow < 0 ? kUnknown : outcome.groupScores(testRow, group);
                };
                startRow(row, entry);
                addRole(row, roster, split, subject, testRow >= 0);
                row.emplace_back(score(roster.target.positiveGroup));
                if (roster.target.isContinuous()) {
                    row.emplace_back(score(roster.target.positiveGroup));
                } else {
                    row.emplace_back(testRow < 0 ? "" : roster.target.groupNames[outcome.predicted[testRow]]);
                }
                row.emplace_back(roster.siteNames[roster.sites[subject]]);
                for (int group = 0; group < extraScores; ++group) {
                    row.emplace_back(score(group));
                }
                csv.add(row);
            });
        }
    }
    return std::move(csv).finish();
}

std::string splitsTable(const StudyResult& result) {
    CsvStream csv = resultCsv(result, {"repeat", "id", "role", "label"});
    ResultRow row;
    for (std::size_t split = 0; split < result.splits.size(); ++split) {
        forEachSubject(result.splits[split], [&](int subject, int testRow) {
            row.clear();
            addRole(row, *result.roster, split, subject, testRow >= 0);
            csv.add(row);
        });
    }
    return std::move(csv).finish();
}

std::string permutationsTable(const StudyResult& result) {
    const std::string metric = metricRow(result.roster->target.kind().main).column;
    CsvStream csv = resultCsv(result, withSettingKeys(result, {"permutation", metric}));
    ResultRow row;
    for (const MethodResult& entry : result.methods) {
        for (std::size_t index = 0; index < entry.permutedMetrics.size(); ++index) {
            startRow(row, entry);
            row.insert(row.end(), {index + 1.0, entry.permutedMetrics[index]});
            csv.add(row);
        }
    }
    return std::move(csv).finish();
}

struct ResultFile {
    const char* name;
    bool applies;
    std::string (*write)(const StudyResult&);
};

std::vector<ResultFile> resultFiles(const StudyResult& study) {
    const bool sweep = study.plan.isSweep();
    std::vector<ResultFile> files{
        {"summary.csv", true, [](const StudyResult& result) { return summaryCsv(summaryTable(result)); }},
        {sweep ? "sweep.csv" : "metrics.csv", true, metricsTable},
        {"verdict.csv", !sweep, [](const StudyResult& result) { return csvText(verdictTable(result)); }},
        {"splits.csv", sweep, splitsTable},
        {"subjects.csv", !sweep, subjectsTable},
        {"differences.csv", !sweep && study.methods.size() > 1,
         [](const StudyResult& result) { return csvText(differencesTable(result).stacked("difference")); }},
        {"sites.csv", !sweep && study.roster->siteCount() > 1,
         [](const StudyResult& result) { return csvText(sitesTable(result)); }},
        {"measures.csv", !sweep && study.roster->measures,
         [](const StudyResult& result) { return csvText(measuresTable(result)); }},
        {"permutations.csv", study.plan.permutations > 0, permutationsTable}};
    std::erase_if(files, [](const ResultFile& file) { return !file.applies; });
    return files;
}

}  // namespace

std::map<std::string, std::string> resultTables(const StudyResult& result) {
    std::map<std::string, std::string> tables;
    for (const ResultFile& file : resultFiles(result)) {
        tables[file.name] = file.write(result);
    }
    return tables;
}

Texts resultTableNames(const StudyResult& result) {
    return convertAll(resultFiles(result), [](const ResultFile& file) { return std::string(file.name); });
}

}  // namespace cohortex
